#![no_main]

const KINDS: [&str; 12] =
    ["csv", "txt", "adjlist", "xlsx", "nodes", "mtx", "sif", "net", "nwk", "g6", "piper", "contest"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| uncross_fuzz::read(&KINDS, bytes));
