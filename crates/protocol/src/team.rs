//! People, their roles, and what a project's admins have laid down.

use serde::{Deserialize, Serialize};

use crate::{Id, Timestamp};

/// Each may do all that those before it may.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Viewer,
    Tester,
    Admin,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Viewer, Self::Tester, Self::Admin];

    pub fn word(self) -> &'static str {
        match self {
            Self::Viewer => "viewer",
            Self::Tester => "tester",
            Self::Admin => "admin",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.word() == word)
    }

    /// Why somebody who `has` a role, or none, may not do what needs this one.
    pub fn refusal(self, has: Option<Self>) -> Option<String> {
        match has {
            None => Some("You are no longer a member of this project.".into()),
            Some(own) if own < self => {
                Some(format!("That needs the role {}, and yours in this project is {}.", self.word(), own.word()))
            }
            Some(_) => None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// Tools that no standing grant covers.
    pub always_ask: Vec<String>,
    pub forbidden: Vec<String>,
    /// What the server may reach for this project, once the installation has several users.
    pub hosts: Vec<String>,
    /// After so many, a result loses its screenshots and requests. With 0 it never does.
    pub evidence_days: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub user: Id,
    pub name: String,
    pub email: String,
    pub role: Role,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub id: Id,
    pub role: Role,
    pub expires_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub members: Vec<Member>,
    /// Empty for all but admins.
    pub invitations: Vec<Invitation>,
    pub rules: Rules,
    /// The installation has more than one user, so [`Rules::hosts`] applies.
    pub has_several_users: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: Id,
    pub name: String,
    pub email: String,
    pub has_a_password: bool,
    pub has_single_sign_on: bool,
    /// The installation's first user.
    pub is_the_owner: bool,
}

/// What an invitation's link offers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offered {
    Membership { project: String, role: Role },
    NewPassword { email: String },
}

/// Where the provider of single sign-on sends a browser back to.
pub const SINGLE_SIGN_ON_PATH: &str = "/single-sign-on";

/// Over all projects, since they share the browsers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queue {
    pub waiting: u64,
    pub running: u64,
    pub browsers: u64,
}
