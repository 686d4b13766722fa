//! The manual's lists of steps and tools, from the code. A test keeps `docs/reference.md` the same as this.

use signoff_protocol::{DRY_RUN, ToolInfo};

const HEAD: &str = "# Reference

`signoff reference` writes this page.

## The form of each step

[Steps](steps.md) says what they mean, and how else they can be written.
";

fn row(tool: &ToolInfo) -> String {
    let inputs = tool.parameters.iter().filter(|input| input.name != DRY_RUN);
    let inputs =
        Vec::from_iter(inputs.map(|input| format!("`{}{}`", input.name, if input.required { "" } else { "?" })));
    let (effect, about) =
        (format!("{:?}", tool.effect).to_lowercase(), tool.description.replace('\n', " ").replace('|', "\\|"));
    format!("| `{}` | {effect} | {} | {about} |\n", tool.name, inputs.join(" "))
}

pub fn page() -> String {
    let gate = signoff_tools::built_in();
    let mut tools = Vec::from_iter(gate.tools().map(|(tool, _)| tool));
    tools.sort_by_key(|tool| &tool.server);
    let table = |tools: &[&ToolInfo]| {
        let rows: String = tools.iter().copied().map(row).collect();
        format!(
            "\n## The tools of `{}`\n\n| Tool | Effect | Inputs (`?` if optional) | Does |\n|---|---|---|---|\n{rows}",
            tools[0].server
        )
    };
    let tables: String = tools.chunk_by(|one, other| one.server == other.server).map(table).collect();
    format!("{HEAD}\n```\n{}\n```\n{tables}", signoff_steps::FORMS.join("\n"))
}
