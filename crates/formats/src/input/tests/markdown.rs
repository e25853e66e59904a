//! Diagrams in documents.

use super::{Case, case, cases};

#[test]
fn each_code_block_is_a_diagram_of_its_own() {
    let chart = "mermaid\ngraph TD\n a --> b\n";
    for text in [
        format!("# Notes\n\nText.\n```{chart}```\nMore."),
        format!("Text.\n~~~~ {chart}~~~~\n```rust\nfn main() {{}}\n```"),
        format!("!!! note\n\n    ```{chart}    ```"),
        "> ```mermaid\n> graph TD\n> a --> b\n> ```".into(),
        "Text.\n::: mermaid\ngraph TD\n a:::k --> b\n:::\nMore.".into(),
        "Text.\n:::{mermaid}\ngraph TD\n a --> b\n:::".into(),
        "Text.\n{{< mermaid >}}\ngraph TD\n a --> b\n{{< /mermaid >}}".into(),
        "<p>Text.</p>\n<pre class=\"wide mermaid\">graph TD\n a --&gt; b</pre>".into(),
        "Text.\n```\ndigraph { a -> b }\n```\n```html\n<div class=\"mermaid\">\npie\n</div>\n```"
            .into(),
        "Text.\n```{dot}\ndigraph { a -> b }\n```".into(),
        "Text.\n```mermaid\nstateDiagram\na --> b\n```".into(),
    ] {
        case("t.md", text).expect("a>b", "");
    }
    let with = |other: &str| case("t.md", format!("```{chart}```\n\n```{other}\n```"));
    with("mermaid\npie\n\"x\": 1").expect("a>b", "line 7: left out a diagram of the kind \"pie\"");

    with("d2\nx -> y").expect("a>b", "line 6: left out a d2 block");
    with("mermaid\ngraph TD\nx -->").expect_error("t.md:8: expected a node");
}

#[test]
fn every_graph_of_a_document_is_a_case_in_its_turn() {
    let text = "# Tides\n```dot\ngraph { a -- b }\n```\n```mermaid\ngantt\n```\n::: mermaid\nerDiagram\n\
                c ||--|| d : x\n:::\n~~~mermaid\nclassDiagram\ne --> f\n~~~";
    let cases = cases("t.md", text);
    assert_eq!(Vec::from_iter(cases.iter().map(Case::outline)), ["a-b", "c=d", "e>f"]);
    assert_eq!(cases[0].about.warnings, ["line 6: left out a diagram of the kind \"gantt\""]);
    case("t.md", text.replace("||--||", "||-||")).expect_error("t.md:10: expected --");
    case("t.md", "Text\n```mermaid\ngantt\n```").expect_error("t.md:3: expected flowchart");
}
