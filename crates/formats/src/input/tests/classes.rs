//! Mermaid's class and ER diagrams.

use super::{Case, case};
use uncross_model::{Cell, Dash, LinkEnd, NodeShape};

fn cell_texts<'a>(case: &'a Case, id: &str) -> Vec<&'a str> {
    let cells = case.node(id).style().cells.iter().flat_map(Cell::with_inner);
    cells.filter(|cell| cell.rows.is_empty()).map(|cell| &*cell.label.text).collect()
}

fn arrow(end: &LinkEnd) -> String {
    crate::input::dot::arrow_name(end).unwrap_or("normal".into())
}

#[test]
fn a_class_has_its_annotations_attributes_and_methods_apart() {
    let text = "classDiagram\n class Shelf~T~ {\n +take(int n) List~List~T~~\n <<interface>>\n %% no member
        ~Map~K, V~ index\n +count()$ int\n -Pair<B> last {ordered}\n +sort()*\n }\n Shelf : #int depth
        class `Odd name`[\"Label\"]:::warm\n <<enum>> Kind\n classDef warm fill:red";
    let case = case("t", text);
    case.expect("Kind Label Shelf<T>", "");
    let attributes = "~Map<K, V> index\n-Pair<B> last {ordered}\n#int depth";
    let methods = "+take(int n) : List<List<T>>\n+count() : int\n+sort()";
    assert_eq!(cell_texts(&case, "Shelf"), ["«interface»\nShelf<T>", attributes, methods]);
    let cells = case.node("Shelf").style().cells.as_ref().unwrap();
    let spans = &cells.with_inner().last().unwrap().label.style.spans;
    let marked = spans.iter().filter(|span| span.underline || span.italic);
    let marked = Vec::from_iter(marked.map(|span| (&*span.text, span.underline)));
    assert_eq!(marked, [("+count() : int", true), ("+sort()", false)]);
    assert!(!case.node("Odd name").style().paint.fill.is_empty());
}

#[test]
fn a_long_compartment_loses_no_member() {
    let members =
        Vec::from_iter((0..500).map(|n| format!("+a rather long attribute {n}"))).join("\n");
    let case = case("t.mmd", format!("classDiagram\nclass A {{\n{members}\n}}"));
    case.expect("A", "");
    assert_eq!(cell_texts(&case, "A")[1..].join("\n"), members);
}

#[test]
fn every_relation_has_its_ends_and_base_classes_stand_above() {
    for (relation, outline, head, is_against_flow) in [
        ("A <|-- B", "B>A", "onormal", true),
        ("A ..|> B", "A>B", "onormal", true),
        ("direction BT\nA --|> B", "A>B", "onormal", false),
        ("A *-- B", "B>A", "diamond", true),
        ("A --o B", "A>B", "odiamond", false),
        ("A-->order", "A>order", "vee", false),
        ("A -- order", "A-order", "normal", false),
        ("A <..> B", "A=B", "vee", false),
        ("A --() B", "A>B", "odot", false),
    ] {
        let case = case("t.mmd", format!("classDiagram\n{relation}"));
        case.expect(outline, "");
        let style = case.link_styles()[0];
        assert_eq!(
            (&*arrow(&style.head), style.against_flow),
            (head, is_against_flow),
            "{relation}"
        );
        assert_eq!(style.pen.dash == Dash::Dashed, relation.contains(".."));
    }
    let owning = case("t.mmd", "classDiagram\nShip \"1\" *-- \"2..*\" Mast : carries");
    owning.expect("Mast>Ship", "");
    assert_eq!(owning.link_texts(), ["2..*", "carries", "1"]);
}

#[test]
fn namespaces_nest_and_notes_are_tied_to_their_classes() {
    let text = "classDiagram\n Boat --> Oar\n namespace sea.Boat {\n class Boat { +row() }\n }
        namespace Oar {\n class Oar\n note \"loose\"\n }\n note for Boat \"leaks\\nbadly\"";
    let case = case("t.mmd", text);
    case.expect("leaks\nbadly-Boat Boat>Oar loose", "");
    assert_eq!(
        case.clusters(),
        ["sea(sea):", "sea.Boat(Boat) in sea: Boat", "Oar (cluster)(Oar): loose Oar"]
    );
    assert_eq!(case.read_network().nodes[0].style().shape, Some(NodeShape::Note));
}

#[test]
fn an_entity_has_a_row_for_each_attribute() {
    let text = "erDiagram\n v[\"A vessel\"] {\n decimal(5, 2) draught\n List~a, b~ ports pk,FK \"a } b\"\n }
        class {\n int key\n }\n subgraph Fleet\n v\n end\n style v fill:red";
    let case = case("t", text);
    case.expect("class A vessel", "");
    let texts =
        ["A vessel", "decimal(5, 2)", "draught", "", "", "List<a, b>", "ports", "PK, FK", "a } b"];
    assert_eq!(cell_texts(&case, "v"), texts);
    assert_eq!(cell_texts(&case, "class"), ["class", "int", "key"]);
    assert_eq!(case.clusters(), ["Fleet(Fleet): A vessel"]);
}

#[test]
fn cardinalities_are_drawn_at_their_ends() {
    for (relation, ends, dash) in [
        ("||--o{", ["teetee", "crowodot"], Dash::Solid),
        ("}|..o|", ["crowtee", "teeodot"], Dash::Dashed),
        ("one or zero optionally to MANY(1)", ["teeodot", "crowtee"], Dash::Dashed),
        ("1 to 0+", ["teetee", "crowodot"], Dash::Solid),
    ] {
        let case =
            case("t.mmd", format!("erDiagram\n CREW-LIST {relation} \"one ship\" : \"sails in\""));
        case.expect("CREW-LIST=one ship", "");
        let style = case.link_styles()[0];
        assert_eq!([&style.tail, &style.head].map(arrow), ends);
        assert_eq!((style.pen.dash, case.link_texts()), (dash, vec!["sails in"]));
    }
    let texts = case("t.mmd", "erDiagram\nA ||--|| B : is one of\nA ||--|| C : x C ||--|| D : y");
    assert_eq!(texts.link_texts(), ["is one of", "x", "y"]);
}

#[test]
fn faults_and_excess_are_refused() {
    for (text, words) in [
        ("classDiagram\nclass A {\n+x".into(), "t.mmd:2: the brace"),
        ("classDiagram\nA -> B".into(), "t.mmd:2: expected a relation"),
        ("classDiagram\nnamespace n {\nclass A".into(), "the } of a namespace"),
        ("erDiagram\nA --> B".into(), "t.mmd:2: expected a cardinality"),
        ("erDiagram\nA {\nint\n}".into(), "t.mmd:3: expected the name"),
        (format!("classDiagram\nnamespace {}a {{\n}}", "a.".repeat(200)), "levels of nesting"),
        (format!("erDiagram\nA {{\n{}}}", "a b\n".repeat(50_001)), "200,000 cells"),
    ] {
        case("t.mmd", text).expect_error(words);
    }
}

#[test]
fn a_relation_that_leads_back_to_a_base_class_has_no_say_in_the_levels() {
    let case = case(
        "t.mmd",
        "classDiagram\nGroup o-- Shape\nGroup --> Pen\nShape <|-- Group\nPen ..> Shape",
    );
    let are_free = Vec::from_iter(case.link_styles().iter().map(|style| style.unconstrained));
    assert_eq!(are_free, [true, false, false, true]);
}
