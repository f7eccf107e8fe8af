//! Expressions whose operands have exactly the widths that their operators need.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    /// With no width it takes that of its context.
    Number(u64, Option<usize>),
    /// A signal or a constant, and its width.
    Name(String, usize),
    /// `width` bits of a name from `low` up. `place` is the value of `low`, if that is constant.
    Part {
        name: String,
        low: Box<Self>,
        place: Option<usize>,
        width: usize,
    },
    /// Values at places in a word of this width, with zeros between.
    Fields(Vec<Field>, usize),
    Unary(&'static str, Box<Self>),
    Binary(Box<Self>, &'static str, Box<Self>),
}

use Expression::*;

/// A value, and the place of its lowest bit.
type Field = (usize, Expression);

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Expression {
    pub fn width(&self) -> Option<usize> {
        match self {
            Number(_, width) => *width,
            Name(_, width) | Part { width, .. } | Fields(_, width) => Some(*width),
            Unary("~", operand) => operand.width(),
            Unary(..) => Some(1),
            Binary(_, operator, _) if COMPARISONS.contains(operator) => Some(1),
            Binary(left, ..) => left.width(),
        }
    }

    /// The same value in `width` bits. Verilog works out a field at its own width, as Rust does.
    pub fn widened(self, width: usize) -> Self {
        match (self.width(), self) {
            (_, Number(value, _)) => Number(value, Some(width)),
            (Some(own), same) if own == width => same,
            (Some(own), Fields(fields, _)) if own < width => Fields(fields, width),
            (Some(own), narrow) if own < width => Fields(vec![(0, narrow)], width),
            (_, wide) => panic!("{wide} does not fit {width} bits"),
        }
    }

    pub fn unary(operator: &'static str, operand: Self) -> Self {
        match (operator, operand.width()) {
            ("~", Some(1)) => match operand {
                Unary("!", opposite) => *opposite,
                _ => Unary("!", operand.into()),
            },
            (_, Some(1)) => operand,
            _ => Unary(operator, operand.into()),
        }
    }

    pub fn binary(left: Self, operator: &'static str, right: Self) -> Self {
        if let "<<" | ">>" = operator {
            return match (left, operator, right) {
                (Fields(fields, width), "<<", Number(shift, _))
                    if fields.iter().all(|field| span(field).end + shift as usize <= width) =>
                {
                    let moved =
                        fields.into_iter().map(|(low, value)| (low + shift as usize, value));
                    Fields(moved.collect(), width)
                }
                (left, _, right) => Binary(left.into(), operator, right.into()),
            };
        }
        let width = left.width().max(right.width()).expect("one operand has a width");
        let apart =
            |a: &Field, b: &Field| span(a).end <= span(b).start || span(b).end <= span(a).start;
        match (left.widened(width), operator, right.widened(width)) {
            (Number(0, _), "|", other) => other,
            (Fields(some, _), "|", Fields(more, _))
                if some.iter().all(|a| more.iter().all(|b| apart(a, b))) =>
            {
                Fields([some, more].concat(), width)
            }
            (left, _, right) => Binary(left.into(), operator, right.into()),
        }
    }

    /// Tells `note` of each name that this reads, with a mask of the bits.
    pub fn reads(&self, note: &mut impl FnMut(&str, u64)) {
        match self {
            Number(..) => {}
            Name(name, _) => note(name, u64::MAX),
            Part { name, low, place, width } => {
                low.reads(note);
                note(name, place.map_or(u64::MAX, |place| u64::MAX >> (64 - width) << place));
            }
            Fields(fields, _) => fields.iter().for_each(|(_, value)| value.reads(note)),
            Unary(_, operand) => operand.reads(note),
            Binary(left, _, right) => [left, right].iter().for_each(|side| side.reads(note)),
        }
    }

    /// Its text as an operand of `outer`. Only a chain of one operator, or a comparison between
    /// logical operators, goes without parentheses.
    fn inside(&self, outer: &str, is_left: bool) -> String {
        match self {
            Binary(_, inner, _) if *inner == outer && (is_left || outer == "&&") => {
                self.to_string()
            }
            Binary(_, inner, _) if COMPARISONS.contains(inner) && matches!(outer, "&&" | "||") => {
                self.to_string()
            }
            Binary(..) | Unary("&" | "|" | "^", _) => format!("({self})"),
            Unary(..) if outer.is_empty() => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

fn span((low, value): &Field) -> std::ops::Range<usize> {
    *low..low + value.width().expect("a field has a width")
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number(value, None) => write!(f, "{value}"),
            Number(value, Some(1)) => write!(f, "1'b{value}"),
            Number(value @ ..=99, Some(width)) => write!(f, "{width}'d{value}"),
            Number(value, Some(width)) => write!(f, "{width}'h{value:x}"),
            Name(name, _) => write!(f, "{name}"),
            Part { name, low, width: 1, .. } => write!(f, "{name}[{low}]"),
            Part { name, low, width, .. } => match **low {
                Number(low, _) => write!(f, "{name}[{}:{low}]", low as usize + width - 1),
                _ => write!(f, "{name}[{low} +: {width}]"),
            },
            Fields(fields, width) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(low, _)| std::cmp::Reverse(*low));
                let zeros = |count| (count > 0).then(|| Number(0, Some(count)).to_string());
                let (mut parts, mut top) = (Vec::new(), *width);
                for field in fields {
                    parts.extend(zeros(top - span(field).end));
                    parts.push(field.1.to_string());
                    top = field.0;
                }
                parts.extend(zeros(top));
                write!(f, "{{{}}}", parts.join(", "))
            }
            Unary(operator, operand) => write!(f, "{operator}{}", operand.inside("", false)),
            Binary(left, operator, right) => {
                let [left, right] = [left.inside(operator, true), right.inside(operator, false)];
                write!(f, "{left} {operator} {right}")
            }
        }
    }
}
