use std::io::{Cursor, Write};

use super::{case, cases, cases_at};
use crate::input::{Format, ReadOptions};

#[test]
fn one_edge_list_in_many_spellings_needs_no_warning() {
    for text in [
        "a,b\nb,c",
        "a\tb\r\nb\tc\r\n",
        "a;b;\rb;c;\r;;\r",
        "a b\n\n  b \t c  # why\n",
        "a -- b\nb -- c\n",
        "a b {}\nb c {'x': 1, 'y': 2}\n",
        "sep=;\nSource;Target\na;b\nb;c\n",
        "Trade in 2024,,\n,,\nID, TARGET , source\n1, b, a\n2, \"c\" , b\n",
        "# exported today\n#from,to\na,b\nb,c\n",
        "source,from,to\nweb,a,b\nweb,b,c\n",
        "from_date,to_date,source_name,target_name\n1,2,a,b\n3,4,b,c\n",
        "to_id,from_id\nb,a\nto_id,from_id\nc,b\n",
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "| From | To |\n|---|---|\n| a | b |\n| b | c |\n",
        "```csv\nsource,target\na,b\nb,c\n```\n",
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "Who knows whom\nName;A;B;C\na;;x;\nb;;;x\nc;;;\nTotal;0;1;1\n",
        "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n",
        "c,b,a,\n0,1,0,a\n1,0,1,b\n0,1,0,c\n",
    ] {
        let case = case("t.csv", text);
        assert!(["a-b b-c", "b-a c-b"].contains(&case.outline().as_str()), "{text}: {case:?}");
        assert_eq!(case.about.warnings, [""; 0], "{text}");
    }
}

#[test]
fn names_stay_as_typed() {
    for (text, outline) in [
        ("007,7\n7,1e3\nNA,7", "7-1e3 007-7 NA-7"),
        ("Smith, J\t\"Weird\" Al\n\"open\tSmith, J", "\"open-Smith, J Smith, J-\"Weird\" Al"),
        ("\"a \"\"b\"\"\",\"c,\nd\"", "a \"b\"-c,\nd"),
        (r#""a \"b\"","c\""d\""#, r#"a "b"-c\"d\"#),
        ("#rust,#go\n#go,c", "#rust-#go #go-c"),
        ("[[a]]\t[[b]]", "[[a]]-[[b]]"),
        ("node1,node2\nnode3,node4", "node1-node2 node3-node4"),
        ("of,from\nfrom,to\nto,of", "of-from from-to to-of"),
        ("e\u{301} a,b\né\u{a0}a,\x1b[1mc\x1b[0m", "é a-b é a-c"),
        ("1 2 3\n2 3 1\n3 4 5", "1-2:3 3-4:5 2-3:1"),
        ("a -> b\nb -> c", "a>b b>c"),
    ] {
        let case = case("t.txt", text);
        let sorted = |outline: &str| {
            let mut words: Vec<String> = outline.split(' ').map(str::to_owned).collect();
            words.sort();
            words
        };
        assert_eq!(sorted(&case.outline()), sorted(outline));
        assert_eq!(case.about.warnings, [""; 0], "{text}");
    }
}

#[test]
fn every_guess_is_told() {
    for (text, outline, warning) in [
        ("Person,Friend\na,b", "a-b", "took line 1 for a header"),
        ("Hive,Flower,Visits\na,b,3", "a-b", "from \"Hive\" to \"Flower\""),
        ("Hive,Flower\na,b\nb,c", "a-b b-c Hive-Flower", "\"Hive Flower\", for a link"),
        ("By,Ann\nOn,Monday\n\nx,y", "By-Ann On-Monday x-y", "for a link"),
        ("Who knows whom today\na b\nb c", "a-b b-c", "for a title"),
        ("a,b,likes\nb,c,hates", "a-b b-c", "took columns 1 and 2"),
        ("a likes b\nb hates c", "a-b b-c", "took columns 1 and 3"),
        ("from,to,source,target\n1,2,a,b", "a-b", "from \"source\" to \"target\""),
        ("a,b\n#b,d\nb,c", "a-b b-c", "1 row for comments"),
        (",0,1\n0,a,b\n1,b,c", "a-b b-c", "took line 1 for a header"),
        ("0,1,2\na,b,5\nb,c,6", "a-b:5 b-c:6", "took line 1 for a header"),
        (",0,1\n0,5,6\n1,6,7\n2,7,8", "5-6 6-7 7-8", "took line 1 for a header"),
        ("id,from,to\n#N/A,a,b\n2,#N/A,c", "a-b", "line 3, which has the error #N/A"),
        ("from,to\na,b\nc,#REF!", "a-b", "line 3, which has the error #REF!"),
        ("from,to\na,b\nc,", "a-b c", "line 3 names only \"c\""),
        ("from,to,weight\na,b,2\nTotal,,2", "a-b:2", "totals"),
        ("from,to,weight\na,b,n/a", "a-b", "weight \"n/a\""),
        ("from;to;weight\na;b;1,200", "a-b:1200", "thousands"),
        ("b,a,1\na,b,2\na,a,1", "a-b:3", "1 repeated or reversed link merged\n1 self-loop"),
        ("3 3\n0 1\n1 2\n2 0", "0-1 2-0 1-2", "numbers of nodes and links"),
        ("0 1 0\n0 0 1\n1 0 0", "1>2 3>1 2>3", "for a matrix"),
        (",p,q\na,1,0\nb,0,2", "a-p:1 b-q:2", "for a matrix"),
        (",a,b,Note\na,0,1,hi\nb,1,0,ho", "a-b", "\"Note\""),
    ] {
        case("t.csv", text).expect(outline, warning);
    }
}

#[test]
fn weights_and_directions_are_read() {
    let text = "Source;Target;Type;Weight\na;b;Directed;1.234,5\nb;c;Undirected;0,25";
    case("t.csv", text).expect("a>b:1234.5 b-c:0.25", "");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    for (text, words) in [
        ("a,b\rb,\"c\rc,d\r", "t.csv:2: the quote opened here is never closed"),
        ("a,b\nb,\"c\n\"c\",d\n", "t.csv:2: the quote"),
        ("from,to\na,b\nSmith, J,c", "t.csv:3: this row has 3 cells"),
        ("a b\nb c\nNew York c", "t.csv:3: this row has 3 cells"),
        ("Bonn\nUlm am See\nJena", "cannot tell the names apart"),
        ("Id,Label\n1,a", "is a node table"),
        ("Source,Weight\na,1", "--from and --to"),
        ("Hive,Flower,Field,Visits\na,b,c,1", "--from and --to"),
        ("Source,Target\n", "no links follow"),
        (",a,b\na,0,1\nb,many,0", "t.csv:3: \"many\" is not a number"),
        ("<!DOCTYPE html>\n<p>Not found", "HTML"),
        (" \n", "empty"),
    ] {
        case("t.csv", text).expect_error(words);
    }
}

#[test]
fn options_settle_what_is_ambiguous() {
    let read =
        |text: &str, options| cases_at("t.csv", &[("t.csv", text.as_bytes())], &options).remove(0);
    let columns = |from: &str, to: &str| ReadOptions {
        from: Some(from.into()),
        to: Some(to.into()),
        ..ReadOptions::default()
    };
    let kind = |kind| ReadOptions { kind: Some(kind), ..ReadOptions::default() };
    read("Hive,Flower,Field\na,b,c", columns("field", "HIVE")).expect("c-a", "");
    read("a,b,c\nc,d,e", columns("1", "3")).expect("a-c c-e", "");
    read("Hive,Flower\na,b", columns("Hive", "Bee")).expect_error("\"Hive\", \"Flower\"");
    read("0 1 0\n0 0 1\n1 0 0", kind(Format::Edges)).expect("0-1:0", "merged");
    read("a b c\nb d\ne", kind(Format::Adjlist)).expect("a-b a-c b-d e", "");
}

#[test]
fn a_node_table_beside_its_edge_list_describes_the_nodes() {
    let files: [(&str, &[u8]); 2] = [
        ("d/town-edges.csv", b"source,target\n1,2\n2,4"),
        ("d/town-nodes.csv", b"Label,Id,Colour\nAnn,1,red\nBo,2,\nCy,3,blue"),
    ];
    let [case] = cases_at("d", &files, &ReadOptions::default()).try_into().unwrap();
    case.expect("Ann-Bo Bo-4 Cy", "lacks 1 linked node");
    assert_eq!(case.attribute(0, "color"), "red");
}

/// Each sheet has a name, and its rows as comma-separated text, in which `@` marks a time. A
/// range after a `|` is merged.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    let relation = |id: usize, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='r{id}' Type='{kinds}/{kind}' Target='{target}'/>")
    };
    let cell = |text: &str| match text.parse::<u32>() {
        Ok(_) if !text.starts_with('0') => format!("<c><v>{text}.0</v></c>"),
        _ if text.starts_with('=') => format!("<c><f>{}</f><v/></c>", &text[1..]),
        _ if text.starts_with('#') => format!("<c t='e'><v>{text}</v></c>"),
        _ if text.starts_with('@') => format!("<c s='1'><v>{}</v></c>", &text[1..]),
        _ if text.is_empty() => "<c></c>".to_owned(),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let (mut list, mut relations) = (String::new(), String::new());
    for (id, (name, text)) in sheets.iter().enumerate() {
        let (text, range) = text.split_once('|').unwrap_or((text, "Z99:Z99"));
        let merged = format!("<mergeCells><mergeCell ref='{range}'/></mergeCells>");
        let rows = text
            .lines()
            .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()));
        add(
            &format!("xl/worksheets/{id}.xml"),
            format!(
                "<worksheet><sheetData>{}</sheetData>{merged}</worksheet>",
                rows.collect::<String>()
            ),
        );
        list += &format!("<sheet name='{name}' sheetId='{id}' r:id='r{id}'/>");
        relations += &relation(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    let formats = "<cellXfs><xf numFmtId='0'/><xf numFmtId='21'/></cellXfs>";
    add("xl/styles.xml", format!("<styleSheet>{formats}</styleSheet>"));
    add("xl/workbook.xml", format!("<workbook xmlns:r='r'><sheets>{list}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>"));
    add(
        "_rels/.rels",
        format!(
            "<Relationships>{}</Relationships>",
            relation(0, "officeDocument", "xl/workbook.xml")
        ),
    );
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_a_case_for_each_sheet_of_links() {
    let sheets = [
        ("About", "Made by,Ann"),
        ("Nodes", "Id,Label\n1,Ann\n007,Bond"),
        ("May", ",Title\n,Source,Target\n,1,007"),
        ("June", "To,From\n1,007"),
    ];
    let [may, june] = cases("t.xlsx", workbook(&sheets)).try_into().unwrap();
    assert_eq!([&may.about.id, &june.about.id], ["t-May", "t-June"]);
    may.expect("Ann-Bond", "left out sheet \"About\"");
    june.expect("Bond-Ann", "");
}

#[test]
fn cells_are_read_as_a_spreadsheet_shows_them() {
    let sheet = |text| case("t.xlsx", workbook(&[("Links", text)]));
    sheet("From,To\na,b\n,c\nd,e|A2:A3").expect("a-b a-c d-e", "");
    sheet("From,To\na,@0.75").expect("a-18:00:00", "");
    sheet("From,To\na,b\nb,#N/A").expect("a-b", "line 3, which has the error #N/A");
    sheet("From,To\na,b\n=B2,=A2").expect("a-b", "such as the one in A3");
    sheet("From,To\n=B2,=A2").expect_error("saved without their values");
}

#[test]
fn names_that_look_like_a_slip_stay_apart_with_a_warning() {
    for slip in ["BO", "Bo.", "Ｂｏ"] {
        let case = case("t.csv", format!("from,to\nAda,Bo\n{slip},Cy\n"));
        assert_eq!(case.read_network().nodes.len(), 4);
        let warning = format!("\"Bo\" and \"{slip}\" are drawn as two nodes");
        assert!(case.about.warnings.concat().starts_with(&warning), "{:?}", case.about.warnings);
    }
    assert!(case("t.csv", "from,to\na,A\nA,b\n").about.warnings.is_empty());
}
