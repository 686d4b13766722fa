//! Which model is used, and what it has used up.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Openai,
    Azure,
    Anthropic,
    Gemini,
    Bedrock,
    Ollama,
    #[default]
    OpenaiCompatible,
}

impl Provider {
    pub const ALL: [Self; 7] =
        [Self::Openai, Self::Azure, Self::Anthropic, Self::Gemini, Self::Bedrock, Self::Ollama, Self::OpenaiCompatible];

    fn facts(self) -> [&'static str; 3] {
        match self {
            Self::Openai => ["openai", "OpenAI", "https://api.openai.com/v1"],
            Self::Azure => ["azure", "Azure OpenAI", "https://RESOURCE.openai.azure.com"],
            Self::Anthropic => ["anthropic", "Anthropic", "https://api.anthropic.com"],
            Self::Gemini => ["gemini", "Gemini", "https://generativelanguage.googleapis.com"],
            Self::Bedrock => ["bedrock", "AWS Bedrock", "https://bedrock-runtime.REGION.amazonaws.com"],
            Self::Ollama => ["ollama", "Ollama", "http://localhost:11434"],
            Self::OpenaiCompatible => ["openai-compatible", "OpenAI-compatible", "https://api.openai.com/v1"],
        }
    }

    /// As in `SIGNOFF_MODEL`.
    pub fn name(self) -> &'static str {
        self.facts()[0]
    }

    pub fn label(self) -> &'static str {
        self.facts()[1]
    }

    /// A word in capitals stands for something that differs between accounts.
    pub fn usual_url(self) -> &'static str {
        self.facts()[2]
    }
}

/// Which model to use, without its key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelChoice {
    pub provider: Provider,
    pub model: String,
    pub base_url: String,
    /// How long the model may stay silent before its answer is given up.
    pub stall_seconds: u64,
    /// How many tokens the model takes. With 0, that is looked up by its name.
    pub context_tokens: u64,
    /// For Azure.
    pub api_version: String,
    /// For Bedrock.
    pub region: String,
    /// For Bedrock: a profile of the server's AWS configuration, in place of a key.
    pub profile: String,
}

impl ModelChoice {
    /// Whether a key that was given for this choice may go there.
    pub fn is_at(&self, provider: Provider, base_url: &str) -> bool {
        let tidy = |url: &str| {
            Some(url.trim().trim_end_matches('/'))
                .filter(|url| !url.is_empty())
                .unwrap_or(provider.usual_url())
                .to_string()
        };
        self.provider == provider && tidy(&self.base_url) == tidy(base_url)
    }
}

impl Default for ModelChoice {
    fn default() -> Self {
        let (provider, model, base_url, context_tokens, api_version, region, profile) = Default::default();
        Self { provider, model, base_url, stall_seconds: 90, context_tokens, api_version, region, profile }
    }
}

/// Whose a model's setting is. The first of these that has one is used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelOwner {
    Person,
    #[default]
    Project,
    Environment,
}

/// In tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub input: u64,
    /// The part of the input that the provider had cached.
    pub cached: u64,
    pub output: u64,
    /// The provider gave no count for some of it.
    pub is_estimate: bool,
}

impl Usage {
    pub fn total(self) -> u64 {
        self.input.saturating_add(self.output)
    }

    /// What counts against the budget.
    pub fn uncached(self) -> u64 {
        self.total().saturating_sub(self.cached)
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.input = self.input.saturating_add(more.input);
        self.cached = self.cached.saturating_add(more.cached);
        self.output = self.output.saturating_add(more.output);
        self.is_estimate = self.is_estimate || more.is_estimate;
    }
}
