//! The installation's key, which seals secrets and signs addresses.

use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use chacha20poly1305::aead::{Aead, KeyInit};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use hmac::{Hmac, Mac};
use sha2::{Digest, Sha256};

const NONCE_LENGTH: usize = 24;

/// 192 random bits, safe in an address and as a file name.
pub fn random_token() -> String {
    BASE64.encode(rand::random::<[u8; 24]>())
}

/// Compares hashes, so that the time taken says nothing about the token.
pub fn is_same_token(given: &str, known: &str) -> bool {
    hash(given) == hash(known)
}

pub(crate) fn hash(token: &str) -> String {
    BASE64.encode(Sha256::digest(token))
}

pub(crate) struct Keys {
    cipher: XChaCha20Poly1305,
    signer: Hmac<Sha256>,
}

/// Whole or not at all: a key cut short by a crash would seal secrets that nothing can open.
pub(crate) fn write(path: &Path, key: &[u8]) -> Result<()> {
    let fresh = path.with_extension("new");
    let mut file = std::fs::File::options().write(true).create(true).truncate(true).mode(0o600).open(&fresh)?;
    file.write_all(key)?;
    file.sync_all()?;
    Ok(std::fs::rename(fresh, path)?)
}

pub(crate) fn read_or_make(path: &Path) -> Result<Vec<u8>> {
    if !path.exists() {
        write(path, format!("{}{}", random_token(), random_token()).as_bytes())?;
    }
    std::fs::read(path).with_context(|| format!("the key {} cannot be read", path.display()))
}

impl Keys {
    pub fn new(master: &[u8]) -> Result<Self> {
        let derive = |purpose: &str| Sha256::new().chain_update(purpose).chain_update(master).finalize();
        Ok(Self {
            cipher: XChaCha20Poly1305::new_from_slice(&derive("seal"))?,
            signer: Hmac::new_from_slice(&derive("sign"))?,
        })
    }

    /// Tells keys apart, and says nothing of them.
    pub fn fingerprint(&self) -> String {
        self.label("fingerprint")
    }

    /// A signature that can be part of a host name.
    pub fn label(&self, text: &str) -> String {
        let signature = self.signer.clone().chain_update(format!("label {text}")).finalize().into_bytes();
        signature[..10].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn seal(&self, text: &str) -> Result<String> {
        let nonce: [u8; NONCE_LENGTH] = rand::random();
        let sealed = self
            .cipher
            .encrypt(&XNonce::from(nonce), text.as_bytes())
            .map_err(|_| anyhow!("the value is too long to encrypt"))?;
        Ok(BASE64.encode([&nonce[..], &sealed].concat()))
    }

    pub fn unseal(&self, sealed: &str) -> Result<String> {
        let bytes = BASE64.decode(sealed)?;
        let opened = bytes
            .split_first_chunk::<NONCE_LENGTH>()
            .and_then(|(nonce, rest)| self.cipher.decrypt(&XNonce::from(*nonce), rest).ok());
        Ok(String::from_utf8(opened.context(
            "a stored secret cannot be decrypted: the file \"key\" in the data folder is not the one it was saved with",
        )?)?)
    }

    pub fn sign(&self, text: &str) -> String {
        BASE64.encode(self.signer.clone().chain_update(text).finalize().into_bytes())
    }

    pub fn is_signed(&self, text: &str, signature: &str) -> bool {
        BASE64
            .decode(signature)
            .is_ok_and(|signature| self.signer.clone().chain_update(text).verify_slice(&signature).is_ok())
    }
}
