#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| uncross_fuzz::read(
    &["SexChart.in", "names01.in", "hookups01.in"],
    bytes
));
