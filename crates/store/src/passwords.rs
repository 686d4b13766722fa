//! How people prove who they are: by a password, or by their provider's word.

use anyhow::{Context, Result, anyhow, ensure};
use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use sea_orm::ActiveValue::Set;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::{Id, Person, Topic};
use tokio::sync::Semaphore;

use crate::entities::user;
use crate::keys::hash;
use crate::store::Writing;
use crate::{Account, Store, now};

const MOST_ATTEMPTS: i64 = 10;
const ATTEMPTS_COUNT_FOR_MINUTES: i64 = 15;
const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 10..=1000;

/// Each takes 19 MB and a core, which a flood of attempts must not multiply.
async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    static HASHERS: Semaphore = Semaphore::const_new(2);
    let _turn = HASHERS.acquire().await?;
    Ok(tokio::task::spawn_blocking(work).await?)
}

pub(crate) async fn hash_of_a_new(password: &str) -> Result<String> {
    ensure!(PASSWORD_LENGTHS.contains(&password.chars().count()), "A password has from 10 to 1,000 characters.");
    let password = password.to_string();
    in_turn(move || {
        hasher().hash_password(password.as_bytes()).map(|hash| hash.to_string()).map_err(|error| anyhow!("{error}"))
    })
    .await?
}

/// One of OWASP's settings. A block of under 32 MB would stay with glibc's allocator, once for each thread.
fn hasher() -> Argon2<'static> {
    Params::new(46 << 10, 1, 1, None).unwrap_or_default().into()
}

pub(crate) fn checked_name(name: &str) -> Result<String> {
    ensure!(
        (1..=60).contains(&name.trim().chars().count()) && !name.contains(char::is_control),
        "A name has from 1 to 60 characters."
    );
    Ok(name.trim().into())
}

/// In lower case, if it is nobody's but `own`'s.
pub(crate) async fn free_email(writing: &Writing, email: &str, own: Option<Id>) -> Result<String> {
    let email = email.trim().to_lowercase();
    let has_both_parts = email.split_once('@').is_some_and(|(name, domain)| !name.is_empty() && !domain.is_empty());
    ensure!(
        has_both_parts && email.len() <= 254 && !email.contains(|c: char| c.is_whitespace() || c.is_control()),
        "Give an email address, such as ada@example.com."
    );
    let holder = user::Entity::find().filter(user::Column::Email.eq(&email)).one(&writing.transaction).await?;
    ensure!(holder.is_none_or(|holder| Some(holder.id) == own), "There is an account for {email} already.");
    Ok(email)
}

impl Store {
    /// An attempt counts before it is judged, so that many at once get no further than one after another.
    async fn is_right(&self, email: &str, password: &str, known: Option<String>) -> Result<bool> {
        let (key, writing) = (hash(email), self.write().await?);
        writing
            .execute(format!("DELETE FROM attempts WHERE at < {}", now() - ATTEMPTS_COUNT_FOR_MINUTES * 60_000))
            .await?;
        let earlier: Vec<i64> =
            writing.rows(format!("SELECT COUNT(*) FROM attempts WHERE email_hash = '{key}'")).await?;
        ensure!(
            earlier < vec![MOST_ATTEMPTS],
            "There have been too many attempts. Try again in {ATTEMPTS_COUNT_FOR_MINUTES} minutes."
        );
        writing.execute(format!("INSERT INTO attempts (email_hash, at) VALUES ('{key}', {})", now())).await?;
        writing.commit().await?;
        let password = password.to_string();
        let is_right = in_turn(move || match known {
            Some(known) => hasher().verify_password(password.as_bytes(), known.as_str()).is_ok(),
            // It takes as long, so the time does not tell who has an account.
            None => hasher().hash_password(password.as_bytes()).is_ok_and(|_| false),
        });
        let is_right = is_right.await?;
        if is_right {
            self.forget_attempts(email).await?;
        }
        Ok(is_right)
    }

    pub(crate) async fn forget_attempts(&self, email: &str) -> Result<()> {
        self.change(format!("DELETE FROM attempts WHERE email_hash = '{}'", hash(email))).await.map(drop)
    }

    pub(crate) async fn user_with_email(&self, email: &str) -> Result<Option<user::Model>> {
        let email = email.trim().to_lowercase().replace('\0', "");
        Ok(user::Entity::find().filter(user::Column::Email.eq(email)).one(self.database()).await?)
    }

    pub(crate) async fn user_with_password(&self, email: &str, password: &str) -> Result<Id> {
        let user = self.user_with_email(email).await?;
        let is_right = self
            .is_right(&email.trim().to_lowercase(), password, user.as_ref().and_then(|user| user.password_hash.clone()))
            .await?;
        Ok(user.filter(|_| is_right).context("That email address and password do not go together.")?.id)
    }

    pub async fn account_with_password(&self, email: &str, password: &str) -> Result<Account> {
        self.account_of(self.user_with_password(email, password).await?, None).await
    }

    /// `subject` is the provider's address and its id for a person.
    pub(crate) async fn user_known_as(&self, subject: &str) -> Result<Option<Id>> {
        Ok(user::Entity::find()
            .filter(user::Column::Subject.eq(subject))
            .one(self.database())
            .await?
            .map(|user| user.id))
    }
}

impl Account {
    async fn user_row(&self) -> Result<user::Model> {
        user::Entity::find_by_id(self.user).one(self.store.database()).await?.context("That user no longer exists.")
    }

    pub async fn person(&self) -> Result<Person> {
        let row = self.user_row().await?;
        Ok(Person {
            id: row.id,
            name: row.name,
            email: row.email.unwrap_or_default(),
            has_a_password: row.password_hash.is_some(),
            has_single_sign_on: row.subject.is_some(),
            is_the_owner: self.store.owners_id().await? == row.id,
        })
    }

    /// With an empty `password`, that stays as it is.
    pub async fn save_person(&self, name: &str, email: &str, password: &str, current: &str) -> Result<()> {
        let (row, name) = (self.user_row().await?, checked_name(name)?);
        let known_email = row.email.clone().unwrap_or_default();
        let changes_the_way_in = !password.is_empty() || email.trim().to_lowercase() != known_email;
        if changes_the_way_in && row.password_hash.is_some() {
            ensure!(
                self.store.is_right(&known_email, current, row.password_hash.clone()).await?,
                "That is not your current password."
            );
        }
        let password_hash = if password.is_empty() { row.password_hash } else { Some(hash_of_a_new(password).await?) };
        let writing = self.store.write().await?;
        let email =
            if changes_the_way_in { Some(free_email(&writing, email, Some(self.user)).await?) } else { row.email };
        user::ActiveModel {
            id: Set(self.user),
            name: Set(name),
            email: Set(email),
            password_hash: Set(password_hash),
            ..Default::default()
        }
        .update(&writing.transaction)
        .await?;
        writing.commit().await.map(|()| self.announce(Topic::Settings))
    }

    pub async fn connect_to(&self, subject: &str) -> Result<()> {
        let holder = self.store.user_known_as(subject).await?;
        ensure!(holder.is_none_or(|holder| holder == self.user), "That sign-in belongs to another account here.");
        let writing = self.store.write().await?;
        user::ActiveModel { id: Set(self.user), subject: Set(Some(subject.into())), ..Default::default() }
            .update(&writing.transaction)
            .await?;
        writing.commit().await.map(|()| self.announce(Topic::Settings))
    }
}
