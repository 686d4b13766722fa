// The one entry point through which Signoff calls the functions above.

const CALLS = {
  aim, attributeOf, beginAction, boxOf, chooseNative, cornerOf, everyText, exchange, fileFieldOf, focusOn, focusedHandle, focusedSearchBox, frameContext,
  intoFrame, isReacting, isStillShown, mask, mayHideShadows, namesOnOffer, natureOf, noteRootOf, noteWhatIsShown, optionsNamed, outline,
  pointedAt, prepareToType, prominentLines, releaseAim, scrollOptions, scrollScreens, search, sendRequest, showsCaptcha, signalsOf,
  survey, suspects, throughFrame, tickedState, typedValue, wordings,
  pageText: () => pageLines().join("\n").toWellFormed(),
  title: () => document.title,
  storedEntries: () => [localStorage, sessionStorage].map((storage) => Object.entries(storage)),
  forgetTab() {
    sessionStorage.clear();
    window.name = "";
    // A blank page that the document itself goes to stays in its process, which has the site's scripts compiled.
    location.replace("about:blank");
  },
};

/** @param {keyof typeof CALLS} name @param {unknown[]} given */
async function answer(name, given) {
  isSignoffWaiting = true;
  try {
    return { done: (await Reflect.apply(CALLS[name], undefined, given)) ?? null };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return error instanceof NotReady ? { notReady: reason } : { failed: reason };
  }
}

Object.assign(globalThis, { signoff: answer, signoffElement: elementOf });
startWatching();
