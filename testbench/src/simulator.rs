use sbfa_hdl::Watched;
use sbfa_model::{ClockedModel, Inputs, Outputs};
use sbfa_synth::Error;

/// A core that is driven at its ports, clock by clock.
pub trait Simulator {
    /// Applies `inputs` and returns the outputs that go with them, then raises the clock. The
    /// outputs mean nothing until there has been a reset.
    fn clock(&mut self, inputs: Inputs) -> Outputs;

    /// Signals inside the core, since the last rising edge.
    fn watch(&self) -> Vec<Watched>;

    /// Completes any files that the simulation writes.
    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

impl<S: Simulator + ?Sized> Simulator for Box<S> {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        (**self).clock(inputs)
    }

    fn watch(&self) -> Vec<Watched> {
        (**self).watch()
    }

    fn finish(&mut self) -> Result<(), Error> {
        (**self).finish()
    }
}

impl Simulator for ClockedModel {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let outputs = self.outputs();
        ClockedModel::clock(self, inputs);
        outputs
    }

    /// The model has no pipeline to show, only its weights.
    fn watch(&self) -> Vec<Watched> {
        let weights = self.model().weights().iter().enumerate();
        weights.map(|(index, weight)| Watched::weight(index, weight.to_bits())).collect()
    }
}
