/* Keeps parts of a view up to date as marks are saved, and leaves alone what is being typed. */
import { element, fill } from "./dom.js";

/** @type {Map<Element, () => void>} */
const updaters = new Map();

/** Calls UPDATE now, and after each change for as long as OWNER is on the page.
 * @template {Element} Owner
 * @param {Owner} owner
 * @param {() => void} update */
export function keptCurrent(owner, update) {
    updaters.set(owner, update);
    update();
    return owner;
}

/** An element whose contents are made again. They are only replaced if they differ, so that a
 * click or a selection is not lost.
 * @param {string} selector
 * @param {() => import("./dom.js").Content[]} render */
export function live(selector, render) {
    const owner = element(selector);
    return keptCurrent(owner, () => {
        const fresh = element(selector, ...render());
        if (!fresh.isEqualNode(owner)) fill(owner, [...fresh.childNodes]);
    });
}

export function updateLiveParts() {
    for (const [owner, update] of [...updaters]) {
        if (owner.isConnected) update();
        else updaters.delete(owner);
    }
}
