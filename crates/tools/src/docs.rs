//! `search_docs` and `read_docs`

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::{Outcome, Passage, Record, Seq};

use crate::{Workbench, counted, declare};

/// Each under the link by which to cite it.
pub fn quoted(passages: &[Passage]) -> String {
    let quote = |Passage { page, title, text }: &Passage| format!("[{title}](/docs/{page})\n{text}");
    passages.iter().map(quote).collect::<Vec<_>>().join("\n\n")
}

/// Search Signoff's manual and the project's own documents. Answers with the best passages.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchDocs {
    query: String,
}

declare!(SearchDocs, "search_docs", "Search the docs", Read);

#[async_trait]
impl ReadTool<Workbench> for SearchDocs {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let found = bench.services.library.search(&bench.account, &self.query, 5, false).await?;
        let summary = format!("Found {}.", counted(found.len(), "passage"));
        let outcome = Outcome::done(&summary).with_detail(format!("{summary}\n{}", quoted(&found)));
        Ok(found
            .into_iter()
            .fold(outcome, |outcome, passage| outcome.with_link(passage.title, Record::Page(passage.page))))
    }
}

/// Read a whole page of the docs.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadDocs {
    /// Its link, such as /docs/steps.
    page: String,
}

declare!(ReadDocs, "read_docs", "Read the docs", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadDocs {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let page = bench.services.library.page(&bench.account, &self.page).await?;
        Ok(Outcome::done(format!("Read \"{}\".", page.title))
            .with_detail(page.text)
            .with_link(page.title, Record::Page(page.name)))
    }
}
