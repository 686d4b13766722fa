//! A Word document's text, laid out as Markdown.

use std::collections::HashMap;

use anyhow::Result;
use roxmltree::{Document, Node, ParsingOptions};

/// Tables and text boxes nest, and each level is a call.
const DEEPEST: usize = 200;

type Links<'a> = HashMap<&'a str, &'a str>;

pub(crate) fn markdown_of(body: &str, relationships: &str) -> Result<String> {
    let parse =
        |xml| Document::parse_with_options(xml, ParsingOptions { nodes_limit: 3_000_000, ..Default::default() });
    let (body, relationships) = (parse(body)?, parse(relationships)?);
    let links =
        relationships.descendants().filter_map(|link| link.attribute("Id").zip(link.attribute("Target"))).collect();
    Ok(text_of(body.root(), &links, 0).trim().into())
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The value of one of a paragraph's, a run's or a cell's own properties. Empty if it has the property and no value.
fn property<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let properties = node.children().find(|child| child.tag_name().name().ends_with("Pr"))?;
    properties
        .children()
        .find(|child| child.tag_name().name() == name)
        .map(|found| attribute(found, "val").unwrap_or_default())
}

fn text_of(node: Node, links: &Links, depth: usize) -> String {
    let inner = || {
        node.children().filter(|_| depth < DEEPEST).map(|child| text_of(child, links, depth + 1)).collect::<String>()
    };
    let is_on = |name| property(node, name).is_some_and(|value| !["0", "false"].contains(&value));
    match node.tag_name().name() {
        // What was moved away, and the second copy of a drawing.
        "moveFrom" | "Fallback" | "pPr" => String::new(),
        "t" => node.text().unwrap_or_default().into(),
        "br" | "cr" => "\n".into(),
        "tab" => "\t".into(),
        "noBreakHyphen" => "-".into(),
        "r" if is_on("strike") || is_on("dstrike") => format!("~~{}~~", inner()),
        "hyperlink" if let Some(address) = attribute(node, "id").and_then(|id| links.get(id)) => {
            format!("[{}]({address})", inner())
        }
        "p" => {
            let lead = match property(node, "pStyle").unwrap_or_default() {
                "Title" => "# ",
                style if style.starts_with("Heading") => "## ",
                style
                    if style.starts_with("ListNumber")
                        || style.starts_with("ListBullet")
                        || property(node, "numPr").is_some() =>
                {
                    "- "
                }
                _ => "",
            };
            format!("{lead}{}\n", inner())
        }
        "tc" => {
            let width = property(node, "gridSpan").and_then(|span| span.parse().ok()).unwrap_or(1usize).clamp(1, 64);
            format!(" {}{}", inner().trim().replace('\n', "; "), " |".repeat(width))
        }
        "tr" => format!("|{}\n", inner()),
        _ => inner(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn headings_lists_links_and_tables_are_kept() {
        let run = |text: &str| format!("<r><t>{text}</t></r>");
        let body = format!(
            "<document><p><pPr><pStyle val='Heading1'/></pPr>{}</p><p><pPr><numPr/></pPr><hyperlink id='a'>{}</hyperlink><r><rPr><strike/></rPr><t>50</t></r>{}<moveFrom>{}</moveFrom>\
             <del><r><delText>old</delText></r></del></p><tbl><tr><tc><tcPr><gridSpan val='2'/></tcPr><p>{}</p><p>{}</p></tc><tc><p>{}</p></tc></tr></tbl></document>",
            run("Log in"),
            run("Open"),
            run("100"),
            run("moved"),
            run("ada"),
            run("bob"),
            run("007"),
        );
        assert_eq!(
            super::markdown_of(&body, "<all><link Id='a' Target='http://a.test'/></all>").unwrap(),
            "## Log in\n- [Open](http://a.test)~~50~~100\n| ada; bob | | 007 |"
        );
    }
}
