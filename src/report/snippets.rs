//! Text to paste into a document, to show a picture with its caption.

use crate::results::Files;
use crate::scene::Scene;

/// Each with its heading. Paths start at the report's folder.
pub(super) fn of(scene: &Scene, files: &Files) -> [(&'static str, String); 4] {
    let (caption, alt, svg, png) = (&scene.caption, &scene.alt, &files["svg"], &files["png"]);
    let markdown = format!("![{}]({svg})\n\n{}", markdown(alt), markdown(caption));
    let html = format!(
        "<figure>\n  <img src=\"{svg}\" alt=\"{}\">\n  <figcaption>{}</figcaption>\n</figure>",
        html(alt),
        html(caption)
    );
    let latex = format!(
        "\\begin{{figure}}\n  \\centering\n  \\includegraphics[width=\\linewidth]{{{png}}}\n  \
         \\caption{{{}}}\n\\end{{figure}}",
        latex(caption)
    );
    [("Caption", caption.clone()), ("Markdown", markdown), ("HTML", html), ("LaTeX", latex)]
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        if r"\`*_[]<>#&|~$".contains(character) || (at == 0 && "-+".contains(character)) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '×' => escaped += r"$\times$",
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_in_each_language() {
        let name = r#"<b>a_b #2 100% & [x]\ "y""#;
        assert_eq!(markdown(name), r#"\<b\>a\_b \#2 100% \& \[x\]\\ "y""#);
        assert_eq!(html(name), r"&lt;b&gt;a_b #2 100% &amp; [x]\ &quot;y&quot;");
        assert_eq!(
            latex(name),
            r#"\textless{}b\textgreater{}a\_b \#2 100\% \& [x]\textbackslash{} "y""#
        );
    }
}
