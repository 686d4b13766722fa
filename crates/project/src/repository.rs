//! The object repository, and its file in a folder of tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use signoff_protocol::{Signals, TestObject};

pub(crate) const FILE: &str = "objects.signoff.yaml";
const HEADING: &str = "# The elements that the tests' targets stand for. `signoff run --record` writes this file.\n";
const LARGEST_MEGABYTES: u64 = 50;
const MOST_OTHER_NAMES: usize = 10;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Repository(BTreeMap<(String, String), TestObject>);

/// A page's path, with `*` for each part that is one record's id: `/issues/7` and `/issues/8` are one page.
pub fn page_of(path: &str) -> String {
    let is_an_id = |part: &str| {
        let digits = part.chars().filter(char::is_ascii_digit).count();
        digits > 0 && (digits == part.len() || digits >= 4 && part.len() >= 8)
    };
    path.split('/').map(|part| if is_an_id(part) { "*" } else { part }).collect::<Vec<_>>().join("/")
}

impl Repository {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, page: &str, target: &str) -> Option<&TestObject> {
        self.0.get(&(page_of(page), target.into()))
    }

    /// The target that a person has put in this one's place, on this page or on any.
    pub fn meaning_of(&self, page: &str, target: &str) -> Option<&str> {
        [page, ""]
            .into_iter()
            .filter_map(|page| self.get(page, target))
            .map(|object| object.stands_for.as_str())
            .find(|meaning| !meaning.is_empty())
    }

    /// Adds an object beside those that it has, all of which the target rightly stood for.
    pub fn note(&mut self, mut object: TestObject) {
        let (own, naming) = (&object.signals, ["id", "name", "data-testid"]);
        // A framework counts its ids up, so one element may have another on each visit.
        let steady =
            |signals: &Signals, key: &str| signals.attributes.get(key).map(|value| value.replace(char::is_numeric, ""));
        let is_another = |earlier: &&Signals| {
            (&earlier.name, &earlier.kind) != (&own.name, &own.kind)
                || naming.iter().any(|key| steady(earlier, key) != steady(own, key))
        };
        if let Some(earlier) = self.get(&object.page, &object.target).map(|earlier| &earlier.signals).filter(is_another)
        {
            object.signals.other_names.push(earlier.name.clone());
        }
        self.extend([object]);
    }

    pub fn objects(&self) -> impl Iterator<Item = &TestObject> {
        self.0.values()
    }

    /// The file that serves the test at `path`: the nearest at or above it.
    pub fn file_for(path: &Path) -> Result<Option<PathBuf>> {
        Ok(std::path::absolute(path)?.ancestors().map(|folder| folder.join(FILE)).find(|file| file.is_file()))
    }

    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    pub(crate) fn from_text(source: &str) -> Result<Self> {
        let objects: Option<Vec<TestObject>> = serde_saphyr::from_str_with_options(source, crate::yaml::options())
            .map_err(|error| anyhow::anyhow!("{}", error.to_string().lines().next().unwrap_or_default()))?;
        Ok(objects.into_iter().flatten().collect())
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let without_pictures: Vec<TestObject> =
            self.objects().map(|object| TestObject { picture: String::new(), ..object.clone() }).collect();
        Ok(format!("{HEADING}{}", serde_saphyr::to_string(&without_pictures)?))
    }

    pub fn read(file: &Path) -> Result<Self> {
        let read = crate::folder::read_text(file, LARGEST_MEGABYTES).and_then(|source| Self::from_text(&source));
        read.with_context(|| format!("the object repository {} cannot be read", file.display()))
    }

    /// Whole or not at all.
    pub fn write(&self, file: &Path) -> Result<()> {
        let text = self.to_text()?;
        let fresh = file.with_extension("new");
        let written = std::fs::write(&fresh, text).and_then(|()| std::fs::rename(&fresh, file));
        written.with_context(|| format!("the object repository {} cannot be written", file.display()))
    }
}

/// A later object takes the place of an earlier one for the same target and page.
impl Extend<TestObject> for Repository {
    fn extend<I: IntoIterator<Item = TestObject>>(&mut self, objects: I) {
        for mut object in objects {
            let key = (page_of(&object.page), object.target.clone());
            let TestObject { stands_for, picture, signals, .. } = self.0.remove(&key).unwrap_or_default();
            // Recording an element again takes away neither a person's edit nor its picture.
            for (own, earlier) in [(&mut object.stands_for, stands_for), (&mut object.picture, picture)] {
                if own.is_empty() {
                    *own = earlier;
                }
            }
            let names = &mut object.signals.other_names;
            names.extend(signals.other_names);
            names.sort();
            names.dedup();
            // A name with a count or a made-up value in it would be a new one on every recording.
            names.truncate(MOST_OTHER_NAMES);
            self.0.insert(key, object);
        }
    }
}

impl Serialize for Repository {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.objects())
    }
}

impl<'de> Deserialize<'de> for Repository {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<TestObject>::deserialize(deserializer).map(Self::from_iter)
    }
}

impl FromIterator<TestObject> for Repository {
    fn from_iter<I: IntoIterator<Item = TestObject>>(objects: I) -> Self {
        let mut repository = Self::default();
        repository.extend(objects);
        repository
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_do_not_make_another_page() {
        for (path, page) in [
            ("/issues/13/edit", "/issues/*/edit"),
            ("/o/550e8400-e29b-41d4-a716-446655440000", "/o/*"),
            ("/v2/step1/", "/v2/step1/"),
        ] {
            assert_eq!(super::page_of(path), page);
        }
    }
}
