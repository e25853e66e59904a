/** The menu that each report writes to assets/cases.js. */
declare const CASES: [page: string, label: string][];
