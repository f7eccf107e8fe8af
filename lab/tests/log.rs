//! Reading logs as people have them.

use std::assert_matches;
use std::io::{self, Read};

use jiff::{SignedDuration, Timestamp};
use sbfa_lab::{EventLog, LogError, LogOptions, MAX_EVENTS};

const DAY: f64 = 86_400.0;

fn read(text: &str) -> Result<EventLog, LogError> {
    EventLog::read(text.as_bytes())
}

fn read_with(text: &str, option: &str) -> Result<EventLog, LogError> {
    let column = option.strip_prefix("--column ").map(str::to_owned);
    let format = option.strip_prefix("--format ").map(str::parse).transpose()?;
    EventLog::read_with(text.as_bytes(), &LogOptions { column, format })
}

#[track_caller]
fn assert_times(logs: &[&str], expected: &[f64]) {
    let wrong = |text: &&str| match read(text) {
        Ok(log) if log.times() == expected => None,
        result => Some(format!("{text:?} gave {result:?}")),
    };
    let wrong: Vec<_> = logs.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn untidy_logs_read_as_the_clean_one() {
    let logs = [
        "0\n1.5\n30",
        "time\r0\r1.5\r30\r",
        "\u{feff}\"time (s)\"\r\n0\r\n\"1.5\"\r\n30\r\n",
        "\n\ntime\n0\n\n  \n 1.5 ,\n,\n3e1\n\n",
        "30\n-0\n1.5\n30\n0\n",
        "-1.5\n0\n28.5\n",
        "Last 24 hours\n# by \"hand\ntime\n----\n0\n# restart\n1.5\ntime\n30\n",
        "Zeit\n0\n1,5\n30\n",
        "time\n0,0\n1,5\n30,0\n",
        "0 s\n1.5 s\n30 s\n",
        "time_ms\n0\n1500\n30000\n",
        "time,v\nms,V\n0,1\n1500,2\n30000,3\n",
        "1700000000000\n1700000001500\n1700000030000\n",
        "Nr;Zeit;Ort\n1;0;a\n2;1,5;b\n3;30;c\n",
        "1\t0\n2\t1.5\n3\t30\n",
        "1 0\n2 1.5\n3 30\n",
        ",time\n0,30\n1,0\n2,1.5\n",
        "#,time\n7,30\n9,0\n12,1.5\n",
        "1,1700000000000\n2,1700000001500\n5,1700000030000\n",
        "Pump,\nExported,2026\n,\nnote,time\n\"a,\nb\",0\nc,1.5\nd,\ne,30\n",
        "{\"id\":1,\"t\":0}\n{\"t\":\"1.5\",\"id\":2}\n{\"t\":null}\n{\"id\":4,\"t\":30}\n",
        "{\"a\":{\"ts\":0}}\n{\"a\":{\"ts\":1.5}}\n{\"a\":{\"ts\":30}}\n",
        "[    0.000] usb 1, up\n[    1.500] usb 2, up\n[   30.000] usb 1, down\n",
        "2026-03-29T00:59:59Z\n2026-03-29T03:00:00.5+02:00\n2026-03-29 01:00:29 +0000\n",
        "2026-01-01 10:00:00,000 INFO a\n2026-01-01 10:00:01,500 WARN \"b\n  at c:12\n\
         2026-01-01 10:00:30,000 INFO d\n",
        "2026-01-01 10:00:00,7\n2026-01-01 10:00:01.5,21\n2026-01-01 10:00:30,3\n",
        "date,time,v\n2026-01-01,23:59:59,1\n2026-01-02,00:00:00.5,1\n2026-01-02,00:00:29,2\n",
        "03/04/2026 10:00:00\n03/04/2026 10:00:01.5\n03/04/2026 10:00:30\n",
        "id,t\n1,0\n2,1.5\n3,30\nTotal,31.5\n",
        "\x1b[32m2026-01-01\u{a0}10:00:00\x1b[0m a\n2026-01-01 10:00:01.5 b\n2026-01-01 10:00:30 c\n",
        "2026-03-29 01:59:59 CET a\n2026-03-29 03:00:00.5 CEST b\n2026-03-29 03:00:29 CEST c\n",
        "0 min reached\n1.5 max reached\n30 day ends\n",
        "23:59:59 a\n00:00:00.5 b\n00:00:29 c\n",
    ];
    assert_times(&logs, &[0.0, 1.5, 30.0]);
}

#[test]
fn every_way_to_write_a_date_works_in_every_layout() {
    let start: Timestamp = "2025-12-29T03:04:05Z".parse().unwrap();
    let hours = [0, 9, 50, 81, 120, 400];
    let patterns = [
        "%s",
        "%s000",
        "%FT%TZ",
        "%F %T%:z",
        "%F %R",
        "%Y%m%dT%H%M%SZ",
        "%d/%m/%Y %T",
        "%-m/%-d/%Y %-I:%M:%S %p",
        "%d.%m.%Y %R",
        "%d %B %Y %R",
        "%b %d, %Y %T",
        "%a, %d %b %Y %T GMT",
        "%d/%b/%Y:%T %z",
        "%a %b %e %T %Y",
        "%b %e %T",
    ];
    let layouts = [
        ("", "@"),
        ("Door\n", "@ host sshd[~]: open, by ~"),
        ("", "[@] open"),
        ("id,seen,latency_ms\n", "~,\"@\",3"),
        ("", "~;@;2,5"),
        ("", "@\topen"),
        ("", "{\"n\": ~, \"seen\": \"@\"}"),
    ];
    for pattern in patterns {
        let logs = layouts.map(|(header, layout)| {
            let rows = hours.iter().enumerate().map(|(index, &hour)| {
                let time = (start + SignedDuration::from_hours(hour)).strftime(pattern).to_string();
                layout.replace('@', &time).replace('~', &index.to_string()) + "\n"
            });
            let rows: Vec<_> = rows.collect();
            let newest_first: String = rows.iter().rev().cloned().collect();
            [rows.concat(), newest_first].map(|rows| format!("{header}{rows}"))
        });
        let logs: Vec<_> = logs.iter().flatten().map(String::as_str).collect();
        assert_times(&logs, &hours.map(|hour| hour as f64 * 3600.0));
    }
}

#[test]
fn a_byte_order_mark_tells_utf_16() {
    let bytes: Vec<_> = "\u{feff}t\r\n0\r\n5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(EventLog::read(&bytes[..]).unwrap().times(), [0.0, 5.0]);
}

#[test]
fn unix_times_keep_their_nanoseconds() {
    let logs = [
        "1700000000.000000001\n1700000000.000000004\n",
        "1700000000000000001\n1700000000000000004\n",
        "{\"t\":1700000000.000000001}\n{\"t\":1700000000.000000004}\n",
        "2026-01-01T00:00:00.000000001Z\n2026-01-01T00:00:00.000000004Z\n",
    ];
    assert_times(&logs, &[0.0, 3e-9]);
}

#[test]
fn one_late_row_tells_the_day_from_the_month() {
    let log = read(&("03/04/2026\n".repeat(500) + "13/04/2026\n")).unwrap();
    assert_eq!(log.times(), [0.0, 10.0 * DAY]);
    assert!(log.assumptions()[0].contains("%d/%m/%Y"));
}

#[test]
fn a_missing_year_is_told_from_the_order() {
    let log =
        |days: &[&str]| days.iter().map(|day| format!("{day} 04:06:20 a\n")).collect::<String>();
    for (days, span) in [
        (&["Feb 28", "Mar  1"][..], 1.0),
        (&["Feb 28", "Feb 29", "Mar  1"], 2.0),
        (&["Jan  1", "Feb  1", "Dec  1"], 334.0),
        (&["Dec 31", "Jan  1"], 1.0),
        (&["Jan  2", "Dec 30", "Jan  1", "Dec 31"], 3.0),
        (&["Jan  1", "May  1", "Sep  1", "Jan  1", "May  1", "Sep  1", "Jan  1"], 730.0),
    ] {
        assert_eq!(read(&log(days)).unwrap().span(), span * DAY, "{days:?}");
    }
    let shuffled = read(&log(&["Jan  1", "May  1", "Mar  1", "Aug  1", "Nov  1"]));
    assert_matches!(shuffled, Err(LogError::BadRow { line: 3, .. }));
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    for (text, option, span) in [
        ("03/04/2026\n04/04/2026\n", "--format %d/%m/%Y", DAY),
        ("03/04/2026 10:00\n04/04/2026 10:00\n", "--format %m/%d/%Y", 31.0 * DAY),
        ("start,end\n2026-01-01,2026-01-02\n2026-01-02,2026-01-05\n", "--column end", 3.0 * DAY),
        (
            "{\"a\":1700000000,\"b\":1700000001}\n{\"a\":1700000002,\"b\":1700000009}",
            "--column b",
            8.0,
        ),
        ("0,21.5\n1,21.7\n2,21.1\n", "--column 1", 2.0),
        ("0,5\n60,25\n", "--column 1", 60.0),
        ("0,5\n60,25\n", "--format seconds", 59.75),
        ("time\n600\n\"1,250\"\n", "--format seconds", 598.75),
        ("46023.5\n46024\n", "--format days", DAY / 2.0),
        ("20260131\n20260201\n", "--format %Y%m%d", DAY),
    ] {
        let message = read(text).unwrap_err().to_string().replace(['\'', '"'], "");
        assert!(message.contains(option), "{text:?}: {message}");
        assert_eq!(read_with(text, option).unwrap().span(), span, "{text:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (text, expected) in [
        ("1\n2\nsoon", 3),
        ("1\n2\nsoon\n3\n4", 3),
        ("time\r\n1\r\n\r\n\r\nsoon\r\n2\r\n", 5),
        ("a,time\r1,1\r\r\r2,soon\r3,2\r", 5),
        ("time\nn/a\n1\n2\n", 2),
        ("[\n{\"t\":1},\n{\"t\":2}\n]", 1),
        ("10:00 03/04/2026\n11:00 04/04/2026\n", 1),
        ("12x\n1\n2\n", 1),
        ("l700000000\n1700000060\n1700000120\n", 1),
        ("1\n2\n1e308\n", 3),
        ("600\n1 200\n1 800\n", 2),
        ("5 s\n6 ms\n", 2),
        ("t,note\n1,a\n\n2,\"b\n3,c\n", 4),
        ("2026-02-27\n2026-02-30\n", 2),
        ("2026-01-01 10:00:00 a\n2026-01-01 1O:01:00 b\n2026-01-01 10:02:00 c\n", 2),
        ("2026-01-01 10:00:00 a\n2026-01-01 10:01:0O b\n2026-01-01 10:02:00 c\n", 2),
        ("Jun 15 04:06:20 a\nJnu 15 04:07:20 b\nJun 15 04:08:20 c\n", 2),
        ("2026-01-01T10:00Z\n2026-01-01T11:00\n", 2),
        ("13/04/2026\n14/04/2026\n04/15/2026\n", 3),
        ("id,time\n1,5th Jan\n2,6th Jan\n", 2),
        ("{\"t\":1}\n{\"t\":2}\n{\"t\":3", 3),
    ] {
        let result = read(text);
        let named = matches!(result, Err(LogError::BadRow { line, .. }) if line == expected);
        assert!(named, "{text:?} gave {result:?}");
    }
}

#[test]
fn every_line_is_an_event_or_is_counted() {
    let log = read("Pump\nt,note\n1,\"a\n2,b\"\n# off\n,c\n3,d\n#\n#\n").unwrap();
    assert_eq!((log.rows(), log.skipped().count()), (2, 7));
    let named = log.skipped().to_string();
    assert!(named.starts_with("line 1 (\"Pump\"), line 2") && named.ends_with("and 2 more"));
}

#[test]
fn a_row_far_from_the_rest_is_a_stray_and_still_an_event() {
    let mut rows: Vec<_> = (0..20).map(|hour| format!("2026-01-01 {hour:02}:00\n")).collect();
    assert_eq!(read(&rows.concat()).unwrap().strays(), []);
    rows.insert(4, "2036-01-01 04:00\n".into());
    rows.insert(9, "1970-01-01 00:00\n".into());
    let log = read(&rows.concat()).unwrap();
    assert_eq!(log.stray_lines().to_string(), "line 5, line 10");
    assert_eq!((log.times().len(), log.times_without_strays().len()), (22, 20));

    let halves: String = (0..20).map(|n| format!("{}\n", n + n / 10 * 1_000_000)).collect();
    assert_eq!(read(&halves).unwrap().strays(), []);
}

#[test]
fn a_log_needs_two_different_times() {
    for (text, expected) in [("", 0), ("time\n", 0), ("5\n5\n", 1)] {
        assert_matches!(read(text), Err(LogError::TooFewEvents(count)) if count == expected);
    }
}

#[test]
fn reading_stops_soon_after_the_last_event_allowed() {
    let rows = "1\n".repeat(MAX_EVENTS + 1000);
    let endless = rows.as_bytes().chain(io::repeat(b'\n'));
    assert_matches!(EventLog::read(endless), Err(LogError::TooManyEvents));
}

#[test]
fn a_damaged_log_never_panics() {
    let logs =
        ["a;t\n1;\"0,5\"\n2;3\n", "Jun  5 04:06:20 é\nJun  6 1:02:03 PM\n", "{\"t\":1}\n{\"t\":2}"];
    for log in logs {
        for (place, _) in log.char_indices() {
            for damage in ["", "\"", ",", "\n", "é", "\u{feff}", "9", " ", "{", "#"] {
                let _ = read(&format!("{}{damage}", &log[..place]));
                let _ =
                    read_with(&format!("{}{damage}{}", &log[..place], &log[place..]), "--column 2");
            }
        }
    }
}
