//! A project's documents together with the manual, indexed when first needed and again when they change.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use signoff_protocol::{Document, Id, Page, Passage};
use signoff_store::{Account, random_token};
use tokio::sync::Mutex;

use crate::index::Index;
use crate::pages::page_of;

const MOST_TEXT: usize = 20 << 20;

/// With the keys of the documents that are in it.
type Built = (Vec<String>, Arc<Index>);

#[derive(Default)]
pub struct Library {
    /// By project.
    indexes: Mutex<HashMap<Id, Built>>,
}

fn size_of(document: &Document) -> usize {
    document.pages.iter().map(|page| page.text.len()).sum()
}

impl Library {
    async fn index(&self, account: &Account) -> Result<Arc<Index>> {
        let (mut indexes, keys) = (self.indexes.lock().await, account.document_keys().await?);
        if let Some((_, index)) = indexes.get(&account.project).filter(|(known, _)| *known == keys) {
            return Ok(index.clone());
        }
        let mut documents = account.documents().await?;
        documents.sort_by_key(|document| document.title.to_lowercase());
        documents.insert(0, crate::manual().clone());
        let index = Arc::new(tokio::task::spawn_blocking(|| Index::of(documents)).await?);
        indexes.insert(account.project, (keys, index.clone()));
        Ok(index)
    }

    /// Without their pages' texts.
    pub async fn documents(&self, account: &Account) -> Result<Vec<Document>> {
        let bare = |page: &Page| Page {
            name: page.name.clone(),
            title: page.title.clone(),
            address: None,
            text: String::new(),
        };
        let outline = |Document { id, title, source, pages }: &Document| Document {
            id: id.clone(),
            title: title.clone(),
            source: source.clone(),
            pages: pages.iter().map(bare).collect(),
        };
        Ok(self.index(account).await?.documents.iter().map(outline).collect())
    }

    pub async fn search(
        &self,
        account: &Account,
        query: &str,
        most: usize,
        must_be_close: bool,
    ) -> Result<Vec<Passage>> {
        let mut found = self.index(account).await?.search(query, most, must_be_close);
        // The index may be older than a secret.
        found.iter_mut().for_each(|passage| account.redactor().redact_in_place(&mut passage.text));
        Ok(found)
    }

    pub async fn page(&self, account: &Account, name: &str) -> Result<Page> {
        let bare = name.split('#').next().unwrap_or_default().trim_start_matches("/docs/").trim_end_matches(".md");
        let mut page = self
            .index(account)
            .await?
            .page(bare)
            .cloned()
            .with_context(|| format!("There is no page called \"{name}\"."))?;
        account.redactor().redact_in_place(&mut page.text);
        Ok(page)
    }

    /// Each of these answers with what was done, in a sentence.
    pub async fn add_file(&self, account: &Account, name: &str, text: String) -> Result<String> {
        self.add(account, name, vec![page_of(String::new(), name, None, text)]).await
    }

    pub async fn add_site(&self, account: &Account, address: &str) -> Result<String> {
        account.require_address(address).await?;
        let site = crate::crawl::crawl(address).await?;
        Ok(format!("{}{}", self.add(account, site.start.as_str(), site.pages).await?, site.remark))
    }

    /// It takes the place of an earlier document of the same source and title, whose pages keep their addresses.
    async fn add(&self, account: &Account, source: &str, mut pages: Vec<Page>) -> Result<String> {
        let id: String = random_token().chars().filter(char::is_ascii_alphanumeric).take(8).collect();
        let (title, index) = (pages.first().map_or(source, |page| &page.title).to_string(), self.index(account).await?);
        // Two files may have one name, as READMEs do.
        let is_the_same =
            |known: &&Document| known.source == source && (known.title == title || source.contains("://"));
        let (replaced, others): (Vec<&Document>, Vec<_>) = index.documents[1..].iter().partition(is_the_same);
        for (page, number) in pages.iter_mut().zip(1..) {
            let earlier = replaced.iter().flat_map(|old| &old.pages).find(|old| old.address == page.address);
            page.name = earlier.map_or(format!("{id}-{number}"), |old| old.name.clone());
        }
        let document = Document { id, title, source: source.into(), pages };
        let size: usize = others.into_iter().chain([&document]).map(size_of).sum();
        ensure!(
            size <= MOST_TEXT,
            "A project's documents hold at most {} MB of text. Remove one first.",
            MOST_TEXT >> 20
        );
        account.add_document(&document).await?;
        for old in &replaced {
            account.delete_document(&old.id).await?;
        }
        self.index(account).await?;
        let pages =
            if document.pages.len() > 1 { format!(", with {} pages", document.pages.len()) } else { String::new() };
        Ok(format!("{} \"{}\"{pages}.", if replaced.is_empty() { "Added" } else { "Replaced" }, document.title))
    }
}
