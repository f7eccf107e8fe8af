//! What `sbfa replay` says about the log that it reads.

use crate::common::Sandbox;

fn hourly(row: impl Fn(u32) -> String) -> String {
    (0..20).map(|hour| row(hour) + "\n").collect()
}

#[test]
fn notes_say_what_was_skipped_and_assumed() {
    let rows = hourly(|hour| format!("{hour};13/04/2026 {hour}:00;2,5"));
    let clean = hourly(|hour| (hour * 3600).to_string());
    let sandbox =
        Sandbox::with(&[("log", &format!("Pump\nid;seen;bar\n{rows}")), ("clean", &clean)]);
    assert_eq!(sandbox.json("replay log"), sandbox.json("replay clean"));
    let notes = sandbox.succeed("replay log").1;
    for words in ["skipped 2 lines", "line 1 (\"Pump\")", "column \"seen\"", "%d/%m/%Y", "no zone"]
    {
        assert!(notes.contains(words), "{notes}");
    }
}

#[test]
fn options_settle_what_is_ambiguous() {
    let log = "start,end\n01/04/2026,02/04/2026\n02/04/2026,04/04/2026\n03/04/2026,06/04/2026\n";
    let sandbox = Sandbox::with(&[("log", log), ("clean", "0\n2\n4\n")]);
    sandbox.refuse("replay log", &["--column \"start\" or --column \"end\""]);
    sandbox.refuse("replay log --column stop", &["\"stop\"", "--column \"end\""]);
    sandbox.refuse("replay log --column END", &["line 2", "02/04/2026", "--format '%d/%m/%Y'"]);
    sandbox.refuse("replay log --column 2 --format dd/mm", &["dd/mm", "strftime"]);
    let result = sandbox.json("replay log --column 2 --format %d/%m/%Y");
    assert_eq!(result, sandbox.json("replay clean --format days"));
}

#[test]
fn a_stray_row_is_named_in_a_note_and_in_the_refusal() {
    let log = hourly(|hour| format!("{}-01-01T{hour:02}:00Z", if hour == 6 { 2036 } else { 2026 }));
    let sandbox = Sandbox::with(&[("log", &log)]);
    assert!(sandbox.succeed("replay log --tick 10m").1.contains("mistyped: line 7"));
    sandbox.refuse("replay log --tick 10ms", &["33ms or more", "other rows: line 7"]);
}
