// The one entry point through which Signoff calls the functions above.

const CALLS = {
  aim, beginAction, chooseNative, fileFieldOf, focusOn, focusedSearchBox, frameContext, isReacting, isStillShown, namesOnOffer,
  noteWhatIsShown, optionsNamed, outline, prepareToType, prominentLines, releaseAim, scrollOnward, search, sendRequest, signalsOf,
  throughFrame, tickedState, typedValue, wordings,
  pageText: () => pageLines().join("\n").toWellFormed(),
  title: () => document.title,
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
