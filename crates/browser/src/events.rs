//! Applies the browser's events to a session's state, and sets up each new tab and frame.

use serde_json::{Value, json};
use tokio::time::Instant;

use crate::cdp::Connection;
use crate::state::{Dialog, Download, Flash, Frame, State, Tab, World};

const WORLD: &str = "signoff";
const HOOKS: &str = include_str!("../page/hooks.js");
const PAGE_SCRIPTS: &str = concat!(
    "(() => {\n",
    include_str!("../page/dom.js"),
    include_str!("../page/text.js"),
    include_str!("../page/roles.js"),
    include_str!("../page/names.js"),
    include_str!("../page/containers.js"),
    include_str!("../page/find.js"),
    include_str!("../page/describe.js"),
    include_str!("../page/aim.js"),
    include_str!("../page/fields.js"),
    include_str!("../page/watch.js"),
    include_str!("../page/outline.js"),
    include_str!("../page/request.js"),
    include_str!("../page/signals.js"),
    include_str!("../page/pointing.js"),
    include_str!("../page/masks.js"),
    include_str!("../page/survey.js"),
    include_str!("../page/calls.js"),
    "})();",
);

/// A page that changes for ever must not fill the memory.
const MOST_KEPT: usize = 500;

pub(crate) fn auto_attach() -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true })
}

/// The busiest events are not worth parsing.
pub(crate) fn is_wanted(method: &str) -> bool {
    !method.ends_with("ExtraInfo") && !matches!(method, "Network.resourceChangedPriority" | "Network.policyUpdated")
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn apply(state: &mut State, connection: &Connection, session: &str, method: &str, params: &Value) {
    match method {
        "Target.attachedToTarget" => attach(state, connection, session, params),
        "Target.detachedFromTarget" => detach(state, connection, text(&params["sessionId"])),
        "Inspector.targetCrashed" => {
            state.tabs.iter_mut().filter(|tab| tab.session == session).for_each(|tab| tab.crashed = true)
        }
        "Page.windowOpen" => state.tab_expected = Some(Instant::now()),
        "Page.javascriptDialogOpening" => open_dialog(state, connection, session, params),
        "Page.javascriptDialogClosed" => state.open_dialog = None,
        "Page.fileChooserOpened" => {
            state.since_action.file_chooser = Some((session.into(), params["backendNodeId"].clone()))
        }
        "Input.dragIntercepted" => state.since_action.drag = Some(params["data"].clone()),
        "Page.screencastFrame" => {
            connection.notify(session, "Page.screencastFrameAck", json!({ "sessionId": params["sessionId"] }));
            if let Some(screen) = state.screen.as_ref().filter(|_| state.tab().is_ok_and(|tab| tab.session == session))
            {
                screen.send_replace(text(&params["data"]).into());
            }
        }
        "Browser.downloadWillBegin" if state.frame(text(&params["frameId"])).is_some() => {
            state.has_branched_out = true;
            let path = state.downloads_folder.join(text(&params["guid"]));
            state.downloads.push(Download { name: text(&params["suggestedFilename"]).into(), path, complete: false });
        }
        "Browser.downloadProgress" if params["state"] == "completed" => {
            let finished = state.downloads.iter_mut().filter(|download| download.path.ends_with(text(&params["guid"])));
            finished.for_each(|download| download.complete = true);
        }
        "Fetch.requestPaused" | "Fetch.authRequired" => {
            crate::profile::resume(state, connection, session, method, params)
        }
        _ if method.starts_with("Network.") => {
            state.network.apply(method, params);
            state.traffic.apply(method, params);
        }
        _ if method.starts_with("Runtime.") => runtime_event(state, session, method, params),
        _ => frame_event(state, session, method, params),
    }
}

fn attach(state: &mut State, connection: &Connection, parent_session: &str, params: &Value) {
    let (session, info) = (text(&params["sessionId"]), &params["targetInfo"]);
    let id = text(&info["targetId"]);
    let send = |method, params| connection.notify(session, method, params);
    let kind = text(&info["type"]);
    state.has_branched_out |= matches!(kind, "iframe" | "service_worker") || kind == "page" && !state.frames.is_empty();
    state.shared_workers.extend((kind == "shared_worker").then(|| session.into()));
    state.profile.set_up(connection, session);
    if !matches!(kind, "page" | "iframe") {
        return send("Runtime.runIfWaitingForDebugger", json!({}));
    }
    send("Page.enable", json!({}));
    send("Runtime.enable", json!({}));
    send("Network.enable", json!({ "maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 2048 }));
    send("Runtime.addBinding", json!({ "name": "signoffReport", "executionContextName": WORLD }));
    send("Page.addScriptToEvaluateOnNewDocument", json!({ "source": HOOKS, "runImmediately": true }));
    send(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({ "source": PAGE_SCRIPTS, "worldName": WORLD, "runImmediately": true }),
    );
    send("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
    send("Target.setAutoAttach", auto_attach());
    if kind == "page" {
        send("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        send("Emulation.setDeviceMetricsOverride", crate::view::metrics(state.viewport));
        let opener = info["openerId"].as_str().map(String::from);
        // A tab that a page opens has yet to start loading what it was opened for.
        let navigation_requested = opener.as_ref().map(|_| Instant::now());
        state.tabs.push(Tab { id: id.into(), session: session.into(), opener, crashed: false });
        state.frames.push(Frame {
            id: id.into(),
            tab: id.into(),
            url: "about:blank".into(),
            navigation_requested,
            ..Frame::default()
        });
        state.tab_of_session.insert(session.into(), id.into());
        state.tab_expected = None;
        crate::view::follow_current_tab(state, connection);
    } else if let Some(tab) = state.tab_of_session.get(parent_session).cloned() {
        state.tab_of_session.insert(session.into(), tab);
    }
    send("Runtime.runIfWaitingForDebugger", json!({}));
}

fn detach(state: &mut State, connection: &Connection, session: &str) {
    state.tab_of_session.remove(session);
    state.shared_workers.remove(session);
    forget_worlds(state, |world| world.session == session);
    let Some(index) = state.tabs.iter().position(|tab| tab.session == session) else { return };
    let was_current = index + 1 == state.tabs.len();
    let tab = state.tabs.remove(index);
    state.remove_frames(&tab.id, true);
    state.open_dialog.take_if(|(owner, _)| owner == session);
    if let Some(opener) = tab.opener.filter(|_| was_current) {
        state.bring_to_front(&opener);
    }
    crate::view::follow_current_tab(state, connection);
}

fn forget_worlds(state: &mut State, has_ended: impl Fn(&World) -> bool) {
    for frame in &mut state.frames {
        frame.world.take_if(|world| has_ended(world));
    }
}

fn open_dialog(state: &mut State, connection: &Connection, session: &str, params: &Value) {
    let kind = text(&params["type"]);
    let dialog = Dialog {
        text: text(&params["message"]).into(),
        is_alert: kind == "alert",
        suggested_answer: text(&params["defaultPrompt"]).into(),
    };
    if kind != "beforeunload" && state.since_action.dialogs.len() < MOST_KEPT {
        state.since_action.dialogs.push(dialog.clone());
    }
    if matches!(kind, "alert" | "beforeunload") {
        connection.notify(session, "Page.handleJavaScriptDialog", json!({ "accept": true }));
    } else {
        state.open_dialog = Some((session.into(), dialog));
    }
}

fn runtime_event(state: &mut State, session: &str, method: &str, params: &Value) {
    match method {
        "Runtime.executionContextCreated" if params["context"]["name"] == WORLD => {
            let context = &params["context"];
            if let Some(frame) = state.frame_mut(text(&context["auxData"]["frameId"])) {
                let id = context["id"].as_i64().unwrap_or_default();
                frame.world = Some(World { session: session.into(), id, unique_id: text(&context["uniqueId"]).into() });
            }
        }
        "Runtime.executionContextDestroyed" => {
            forget_worlds(state, |world| world.unique_id == text(&params["executionContextUniqueId"]));
        }
        "Runtime.executionContextsCleared" => forget_worlds(state, |world| world.session == session),
        "Runtime.bindingCalled" => {
            let report: Value = serde_json::from_str(text(&params["payload"])).unwrap_or_default();
            let since = &mut state.since_action;
            match text(&report["type"]) {
                // A tab that a page opens may be showing its first document before any event can be heard from it.
                "document" => {
                    let is_sender = |frame: &&mut Frame| {
                        frame
                            .world
                            .as_ref()
                            .is_some_and(|world| world.session == session && params["executionContextId"] == world.id)
                    };
                    state.frames.iter_mut().filter(is_sender).for_each(|frame| frame.url = text(&report["url"]).into());
                }
                "click" => since.click_landed = report["landed"].as_bool(),
                "text" if since.flashes.len() < MOST_KEPT => {
                    since.flashes.push(Flash {
                        added: text(&report["added"]).into(),
                        removed: text(&report["removed"]).into(),
                        is_new_page: report["isNewPage"] == true,
                    });
                }
                _ => {}
            }
        }
        "Runtime.exceptionThrown" if state.page_errors.len() < MOST_KEPT => {
            let details = &params["exceptionDetails"];
            let description = details["exception"]["description"].as_str().unwrap_or(text(&details["text"]));
            state.page_errors.extend(description.lines().next().map(|line| format!("Uncaught {line}")));
        }
        "Runtime.consoleAPICalled" if params["type"] == "error" && state.page_errors.len() < MOST_KEPT => {
            let in_words = |given: &Value| match given.get("description").or(given.get("value")) {
                Some(Value::String(text)) => text.lines().next().unwrap_or_default().to_string(),
                other => other.map(Value::to_string).unwrap_or_default(),
            };
            state
                .page_errors
                .push(params["args"].as_array().into_iter().flatten().map(in_words).collect::<Vec<_>>().join(" "));
        }
        _ => {}
    }
}

fn frame_event(state: &mut State, session: &str, method: &str, params: &Value) {
    let Some(tab) = state.tab_of_session.get(session).cloned() else { return };
    let id = params["frameId"].as_str().or(params["frame"]["id"].as_str()).unwrap_or_default();
    match method {
        "Page.frameAttached" if state.frame(id).is_none() => {
            let parent = params["parentFrameId"].as_str().map(String::from);
            state.frames.push(Frame { id: id.into(), tab, parent, ..Frame::default() });
        }
        // A frame that moves to another process is "swapped", and lives on.
        "Page.frameDetached" => state.remove_frames(id, params["reason"] != "swap"),
        "Page.frameNavigated" => {
            state.remove_frames(id, false);
            state.network.forget_frame(id, Some(text(&params["frame"]["loaderId"])));
        }
        "Page.domContentEventFired" => {
            let is_main = state.tabs.iter().any(|candidate| candidate.session == session);
            state.frame_mut(&tab).into_iter().for_each(|frame| frame.parsed |= is_main);
        }
        _ => {}
    }
    let Some(frame) = state.frame_mut(id) else { return };
    match method {
        "Page.frameRequestedNavigation"
            if params["disposition"] == "currentTab" && text(&params["url"]).starts_with("http") =>
        {
            frame.navigation_requested = Some(Instant::now());
        }
        "Page.frameStartedNavigating" if text(&params["navigationType"]).to_lowercase().contains("samedocument") => {}
        "Page.frameStartedLoading" | "Page.frameStartedNavigating" => {
            (frame.loading, frame.parsed, frame.load_given_up, frame.navigation_requested) = (true, false, false, None);
        }
        "Page.frameStoppedLoading" => frame.loading = false,
        "Page.frameNavigated" => {
            frame.url = format!("{}{}", text(&params["frame"]["url"]), text(&params["frame"]["urlFragment"]));
            frame.unreachable = params["frame"]["unreachableUrl"].as_str().map(String::from);
            frame.documents += 1;
            (frame.loading, frame.parsed, frame.load_given_up, frame.navigation_requested) = (true, false, false, None);
        }
        "Page.navigatedWithinDocument" => (frame.url, frame.navigation_requested) = (text(&params["url"]).into(), None),
        _ => {}
    }
}
