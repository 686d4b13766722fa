//! The words by which the explorer guesses what a control is for. They are English; addresses and field names, which
//! usually are too, count as well as labels.

use std::sync::OnceLock;

use regex::Regex;

pub(crate) struct Words(&'static str, OnceLock<Option<Regex>>);

impl Words {
    pub const fn new(alternatives: &'static str) -> Self {
        Self(alternatives, OnceLock::new())
    }

    /// The first of them that stands in `text`. `postCode`, `post_code` and `/post/code` are all "post code".
    pub fn first_in(&self, text: &str) -> Option<String> {
        let pattern = self.1.get_or_init(|| Regex::new(&format!(r"\b(?:{})\b", self.0)).ok()).as_ref()?;
        pattern.find(&spaced(text)).map(|found| found.as_str().into())
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.first_in(text).is_some()
    }
}

pub(crate) fn spaced(text: &str) -> String {
    let mut words = String::new();
    for (character, previous) in text.chars().zip([' '].into_iter().chain(text.chars())) {
        if character.is_uppercase() && previous.is_lowercase() || character.is_numeric() && previous.is_alphabetic() {
            words.push(' ');
        }
        words.extend(if character.is_alphanumeric() { character.to_lowercase() } else { ' '.to_lowercase() });
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident = $alternatives:literal;)+) => {
        $($(#[$doc])* pub(crate) static $name: Words = Words::new($alternatives);)+
    };
}

words! {
    LOG_IN = "log ?in|sign ?in|log ?on";
    LOG_OUT = "log ?out|sign ?out|log ?off";
    SIGN_UP = "sign ?up|register|registration|join|create (?:an |your |my )?account";
    SEARCH = "search|find|query|q|keywords?|filter";
    /// Where a site lets a visitor gather things.
    COLLECTION = "cart|basket|bag|trolley|wish ?list|favou?rites?|watch ?list|shortlist|saved";
    BASKET = "cart|basket|bag|trolley";
    ADD = "add|new|create|post|write|submit|send|comment|review|subscribe|book|reserve|compose|publish|schedule|log|request|claim";
    EDIT = "edit|changes?|modify|update|rename";
    SAVE = "save|update|apply|change|set|ok|done|rename";
    REMOVE = "remove|delete|destroy|trash|discard";
    CONFIRM = "yes|confirm|sure|ok|delete|remove";
    RETREAT = "cancel|back|previous|no|reset|clear|close|dismiss|keep|preview|continue shopping";
    CHECK_OUT = "check ?out|proceed|(?:place|complete|confirm|review) (?:your |my )?(?:order|booking|purchase)|buy now|pay";
    ONWARD = "continue|next|proceed|place|pay|confirm|complete|finish|submit|order|book|buy|reserve|ship to|deliver to|select|use this";
    ORDERED = "thank|thanks|confirmed|confirmation|placed|received|booked|success|successful";
    QUANTITY = "quantity|qty|count|units|how many";
    COUPON = "coupon|voucher|promo|promotion|discount|gift code|offer code|code";
    PAYMENT = "card ?number|credit card|cc (?:number|exp|csc)|cvc|cvv|ccv|iban|expiry|sort code|account number|bankcard";
    /// What it never does unasked, even to a record of its own.
    CAUTION = "invit\\w*|transfer|migrat\\w*|mirror|import|export|webhooks?|hooks?|tokens?|keys?|secrets?|oauth\\d?|openid|two factor|\
               passkey|webauthn|collaborat\\w*|members?|permissions?|auths?|authentication|security|deactivate|block\\w*|ban|abuse|\
               forgot\\w*|recover\\w*|reset|resend|activat\\w*|config\\w*|cron|maintenance|runners?|danger|commit|merge|deploy\\w*|releases?|(?:close|delete|leave|cancel) (?:my |your |this |the )?(?:account|profile|membership|subscription)|\
        send money|payouts?|withdraw\\w* (?:money|funds)|donat\\w*|pay (?:a |an |your )?(?:bill|invoice|someone)|make a payment";
    /// A link with one of these may act as soon as it is opened.
    ACTS = "trash|discard|complete|finish|done|reopen|publish|unpublish|renew|resend|log ?out|sign ?out|log ?off|delete|remove|destroy|unsubscribe|deactivate|cancel|approve|reject|toggle|clear|reset|revoke|\
            vote|follow|unfollow|like|unlike|star|unstar|watch|mark|add to|activate|disable|enable|accept|decline|archive|restart|shutdown|reorder|pay|buy|\
            l[öo]e?schen|entfernen|abmelden|stornieren|kündigen|supprimer|effacer|retirer|annuler|déconnexion|déconnecter|\
            eliminar|borrar|quitar|cancelar|cerrar sesión|salir|excluir|apagar|remover|sair|elimina|cancella|rimuovi|annulla|esci|\
            verwijder\\w*|uitloggen|afmelden|ta bort|radera|logga ut|slett?|poista|usuń|wyloguj|smazat|sil|hapus|keluar|xóa|\
            удалить|выйти|отменить|\\w*(?:削除|ログアウト|删除|刪除|退出|注销|삭제|로그아웃)\\w*";
    /// What a row's link may end in and still only show something. A plural is a list, and does too.
    VIEWING = "edit|change|view|show|details?|print\\w*|sheet|summary|history|invoice|receipt|new|add|reserve|book|review|preview|profile|info|\\w+s";
    /// A page that says this would spend real money.
    STORED_PAYMENT = "ending (?:in |with )?\\d{4}|saved (?:card|visa|mastercard|payment)|card on file|will be (?:charged|debited)";
    /// Not pages for people.
    TECHNICAL = "rss|atom|feed|swagger|api|raw|download|lang|locale|language|jsi18n|licenses txt";
    PROFILE = "profile|account|my details|user settings|personal|preferences|me|^settings";
    PRIVATE = "orders?|invoices?|accounts?|address\\w*|bookings?|reservations?|receipts?|rentals?|profile|messages?|inbox|notes?|my|me|admin|settings|billing|purchases?|expenses?|claims?|tickets?|statements?|private";
    /// What logs an account in, which is never changed.
    CREDENTIAL = "password|passwd|e ?mail|user ?name|login|handle";
    CURRENT = "current|old|existing";
    /// What an account holds, and what happens elsewhere may change.
    BALANCE = "credit|balance|wallet|points";
    MISSING_PAGE = "^404|^(?:page )?not found|page (?:not found|does(?: not|n t) exist)|(?:can ?not|can t|could ?not|couldn t) find (?:that|this|the) page";
    NOTHING_FOUND = "no (?:\\w+ )?(?:results?|match\\w*|products?|items?|found)|nothing|not found|empty|0 results?|did you mean";
    SOLD_OUT = "sold out|out of stock|unavailable|not available";
    CHECK_MAIL = "check your (?:e ?mail|inbox)|(?:verify|confirm|activate) your|(?:verification|confirmation|activation) (?:e ?mail|link|mail)|we (?:have |ve )?sent";
    REFUSAL = "invalid|incorrect|required|must|cannot|not valid|already|too (?:short|long|many)|at least|please (?:enter|choose|select|correct|fill)|enter (?:a|your)|failed|error";
}

#[cfg(test)]
mod tests {
    #[test]
    fn addresses_and_identifiers_are_read_as_words() {
        assert_eq!(super::spaced("/accounts/signUp?line1=post_code"), "accounts sign up line 1 post code");
        assert!(super::ACTS.are_in("/user/logout") && !super::ACTS.are_in("/starters"));
        assert!(
            ["Konto löschen", "Déconnexion", "Удалить", "アカウントを削除する"]
                .iter()
                .all(|link| super::ACTS.are_in(link))
        );
    }
}
