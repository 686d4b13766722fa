//! Fetches a docs site: the page that is named, and the pages under its folder that links lead to.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::StreamExt;
use futures::stream::FuturesOrdered;
use reqwest::redirect::Policy;
use signoff_protocol::Page;
use url::Url;

use crate::pages::page_of;

const MOST_PAGES: usize = 200;
const LARGEST_PAGE: usize = 5 << 20;
const MOST_TEXT: usize = 8 << 20;
const LONGEST_CRAWL: Duration = Duration::from_secs(60);
const AT_ONCE: usize = 4;

pub(crate) struct Site {
    pub start: Url,
    pub pages: Vec<Page>,
    /// What was left out, in sentences that each begin with a space.
    pub remark: String,
}

pub(crate) async fn crawl(address: &str) -> Result<Site> {
    let start = Url::parse(address.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let start = start.context("Give the site's full address, such as https://docs.example.com/guide/.")?;
    ensure!(
        start.password().is_none(),
        "Give the address without a password. A site that needs a login can be added as files."
    );
    let host = |url: &Url| (url.host_str().unwrap_or_default().trim_start_matches("www.").to_string(), url.port());
    let own_host = host(&start);
    let redirects = Policy::custom(move |attempt| {
        if attempt.previous().len() < 5 && host(attempt.url()) == own_host { attempt.follow() } else { attempt.stop() }
    });
    let client = reqwest::Client::builder()
        .user_agent("Signoff")
        .redirect(redirects)
        .timeout(Duration::from_secs(15))
        .build()?;

    let first = fetch(&client, start.clone()).await.with_context(|| format!("{start} cannot be read"))?;
    let first = first
        .with_context(|| format!("{start} is not a web page, Markdown or text. Download it, and add it as a file."))?;
    // With nothing below it, /docs/intro is a page of /docs/. With pages below it, /docs is a folder.
    let below = first.0.join(&format!("{}/", first.0.path().trim_end_matches('/')))?;
    let folder =
        if first.2.iter().any(|link| link.as_str().starts_with(below.as_str())) { below } else { first.0.join(".")? };
    let (mut known, mut queue, mut fetching) =
        (HashSet::from([start.clone(), first.0.clone()]), VecDeque::new(), FuturesOrdered::new());
    let (mut pages, mut size, mut tried, mut unreadable) = (Vec::<Page>::new(), 0, 1, 0);
    let (deadline, mut next) = (tokio::time::Instant::now() + LONGEST_CRAWL, Some(Ok(Some(first))));
    while let Some(fetched) = next.take() {
        match fetched {
            Ok(Some((_, page, links))) => {
                queue.extend(
                    links
                        .into_iter()
                        .filter(|link| link.as_str().starts_with(folder.as_str()) && known.insert(link.clone())),
                );
                if !page.text.trim().is_empty() && pages.iter().all(|other| other.text != page.text) {
                    size += page.text.len();
                    pages.push(page);
                }
            }
            Ok(None) => {}
            Err(_) => unreadable += 1,
        }
        while fetching.len() < AT_ONCE
            && tried < MOST_PAGES
            && size < MOST_TEXT
            && let Some(link) = queue.pop_front()
        {
            tried += 1;
            fetching.push_back(fetch(&client, link));
        }
        next = tokio::time::timeout_at(deadline, fetching.next()).await.unwrap_or_default();
    }
    ensure!(
        !pages.is_empty(),
        "{start} has no text until its scripts have run, so it cannot be read. Add its pages as files."
    );
    let mut remark = String::new();
    if !queue.is_empty() || !fetching.is_empty() {
        let limits = format!("{MOST_PAGES} pages, {} MB or {} s", MOST_TEXT >> 20, LONGEST_CRAWL.as_secs());
        remark.push_str(&format!(
            " The site has more, but a crawl stops at {limits}. Add a narrower address for the rest."
        ));
    }
    if unreadable > 0 {
        remark.push_str(&format!(" {unreadable} of its links could not be read."));
    }
    Ok(Site { start, pages, remark })
}

/// Where it was found, the page, and its links. `None` for a picture or a download.
async fn fetch(client: &reqwest::Client, address: Url) -> Result<Option<(Url, Page, Vec<Url>)>> {
    let mut response = client.get(address).send().await?;
    let header =
        |name| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default().to_string();
    let (kind, address) = (header(reqwest::header::CONTENT_TYPE).to_lowercase(), response.url().clone());
    match response.status() {
        status if status.is_redirection() => {
            bail!("it leads on to {}. Give that address", header(reqwest::header::LOCATION))
        }
        status => ensure!(status.is_success(), "it answers {status}"),
    }
    if !["html", "text/markdown", "text/plain"].iter().any(|known| kind.contains(known)) {
        return Ok(None);
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend(chunk);
        ensure!(body.len() <= LARGEST_PAGE, "it is larger than {} MB", LARGEST_PAGE >> 20);
    }
    let charset = kind
        .split("charset=")
        .nth(1)
        .and_then(|label| encoding_rs::Encoding::for_label(label.trim_matches('"').as_bytes()));
    let text = charset.unwrap_or(encoding_rs::UTF_8).decode(&body).0;
    let (title, text, links) =
        if kind.contains("html") { read_html(&text, &address) } else { (String::new(), text.into_owned(), Vec::new()) };
    let title = if title.is_empty() { address.path() } else { &title };
    Ok(Some((address.clone(), page_of(String::new(), title, Some(address.to_string()), text), links)))
}

fn read_html(html: &str, address: &Url) -> (String, String, Vec<Url>) {
    let document = dom_query::Document::from(html);
    let base = document.base_uri().and_then(|base| address.join(&base).ok()).unwrap_or(address.clone());
    let mut links = Vec::new();
    for anchor in document.select("a[href]").iter() {
        if let Some(mut link) = anchor.attr("href").and_then(|href| base.join(&href).ok()) {
            anchor.set_attr("href", link.as_str());
            link.set_fragment(None);
            links.push(link);
        }
    }
    let title = document.select("head title").text().trim().to_string();
    document.select("nav, footer, aside:not(main aside, article aside), script, style, noscript, template, img, svg, button:not(p button, li button, td button), [role=navigation], [aria-hidden=true], .headerlink").remove();
    // A heading that links to itself is only its words.
    for anchor in document.select("h1 a, h2 a, h3 a, h4 a").iter() {
        anchor.rename("span");
    }
    let content = ["main, [role=main]", "article", "body"]
        .iter()
        .find_map(|selector| document.select(selector).nodes().first().cloned());
    (title, content.map(|content| content.md(None).to_string()).unwrap_or_default(), links)
}
