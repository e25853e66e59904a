#![no_main]

const FILES: [&str; 6] = [
    "SexChart.in",
    "names01.in",
    "hookups01.in",
    "locations01.out",
    "segments01.out",
    "logfile.txt",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| uncross_fuzz::recount(&FILES, bytes));
