//! Whether a call runs, waits for a card or is refused.

use signoff_protocol::{Caller, Effect, Mode, Request, Role, Rules};

#[derive(Debug, Clone, Copy)]
pub struct Situation {
    pub mode: Mode,
    pub ask_before_every_tool: bool,
}

/// How a call stands to the turn's plan. It counts only in Plan mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clearance {
    /// It would reach the site, and no approved plan lets it.
    Locked,
    /// It is in the approved plan, or does nothing to the site.
    Clear,
    Outside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Run,
    /// Needs a standing grant or a card.
    Ask,
    /// Needs a card, which shows this.
    Pause(&'static str),
    Refuse(&'static str),
}

/// A person's role and their project's rules. These come before [`rule`], and no approval changes them.
#[derive(Debug, Clone)]
pub struct Authority {
    pub role: Option<Role>,
    pub rules: Rules,
}

impl Authority {
    pub fn allows(&self, tool: &str, effect: Effect) -> anyhow::Result<()> {
        let needed = if effect == Effect::Read { Role::Viewer } else { Role::Tester };
        anyhow::ensure!(
            !self.rules.forbidden.iter().any(|name| name == tool),
            "An admin has forbidden {tool} in this project."
        );
        needed.refusal(self.role).map_or(Ok(()), |refusal| Err(anyhow::anyhow!(refusal)))
    }

    pub(crate) fn over(&self, request: &Request, ruling: Ruling) -> Ruling {
        let has_a_card = !matches!(request.caller, Caller::Page | Caller::Unattended);
        match ruling {
            Ruling::Run | Ruling::Ask if has_a_card && self.rules.always_ask.contains(&request.tool) => {
                Ruling::Pause("An admin has set this tool to always ask.")
            }
            other => other,
        }
    }
}

/// The first of these that applies decides:
///
/// 1. A person's own edit on a page runs, as does what they have set up to run unattended.
/// 2. Ask mode refuses all but reads.
/// 3. Plan mode refuses what is locked, and pauses for what is outside the plan.
/// 4. A write asks. A tool whose effect is not known counts as a write.
/// 5. With "ask before every tool", everything asks.
/// 6. Anything else runs.
pub fn rule(effect: Option<Effect>, caller: &Caller, clearance: Clearance, situation: Situation) -> Ruling {
    let effect = effect.unwrap_or(Effect::Write);
    if matches!(caller, Caller::Page | Caller::Unattended) {
        Ruling::Run
    } else if situation.mode == Mode::Ask && effect != Effect::Read {
        Ruling::Refuse("Ask mode changes nothing and does not use the browser. Switch to Agent to do this.")
    } else if situation.mode == Mode::Plan && clearance == Clearance::Locked {
        Ruling::Refuse("In Plan mode, only an approved plan unlocks the browser. Propose one, or switch to Default.")
    } else if situation.mode == Mode::Plan && clearance == Clearance::Outside {
        Ruling::Pause("This is outside the approved plan.")
    } else if effect.writes() || situation.ask_before_every_tool {
        Ruling::Ask
    } else {
        Ruling::Run
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_holds() {
        use {Effect::*, Mode::Agent, Ruling::Run};
        let model = Caller::Model("1".into());
        let ruling = |effect, caller: &Caller, mode, ask_before_every_tool| {
            rule(effect, caller, Clearance::Clear, Situation { mode, ask_before_every_tool })
        };
        assert_eq!(ruling(Some(Destructive), &Caller::Page, Mode::Ask, true), Run);
        assert_eq!(ruling(Some(Read), &model, Mode::Ask, false), Run);
        assert_eq!(ruling(Some(Drive), &model, Agent, false), Run);
        assert_eq!(ruling(Some(Read), &model, Agent, true), Ruling::Ask);
        for effect in [Some(Write), Some(Destructive), None] {
            for caller in [&model, &Caller::Command, &Caller::Signoff] {
                assert_eq!(ruling(effect, caller, Agent, false), Ruling::Ask);
                assert!(matches!(ruling(effect, caller, Mode::Ask, false), Ruling::Refuse(_)));
            }
        }
        assert!(matches!(ruling(Some(Drive), &model, Mode::Ask, false), Ruling::Refuse(_)));
        let driving =
            |clearance, mode| rule(Some(Drive), &model, clearance, Situation { mode, ask_before_every_tool: false });
        assert!(matches!(driving(Clearance::Locked, Mode::Plan), Ruling::Refuse(_)));
        assert!(matches!(driving(Clearance::Outside, Mode::Plan), Ruling::Pause(_)));
        assert_eq!([driving(Clearance::Clear, Mode::Plan), driving(Clearance::Locked, Agent)], [Run; 2]);
    }
}
