/** The shapes of the server's JSON. */

/** @typedef {string | number | boolean} Value */
/** @typedef {Record<string, Value>} Rules */
/** @typedef {{id: string, label: string, text: string, colour: string}} Face */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {RuleOption[]} options
 * @property {Record<string, Rules>} presets
 * @property {{name: string, about: string}[]} decisions
 * @property {Record<string, string[]>} names of the other seats, by how many seats there are
 * @property {Record<string, Face>} faces
 * @property {string} back
 */
/** @typedef {{name: string, default: Value, about: string, low: number, high: number, choices: Value[]}} RuleOption */

/** @typedef {{name: string, total: number, score?: number, taken?: number, melds?: number}} Side */
/** @typedef {{title: string, words: string, sides: Side[], is_final: boolean}} Summary */
/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} spot
 * @property {string[]} marks
 * @property {number[]} held more than one number if that is in doubt
 * @property {string[]} cards those that it is known to hold
 * @property {{cards: string[], words: string, is_beaten: boolean} | null} play
 * @property {boolean} is_to_move
 * @property {boolean} has_won
 */
/**
 * @typedef {object} Scene
 * @property {string} deal
 * @property {string} stage
 * @property {Seat[]} seats
 * @property {string[][]} hand
 * @property {{words: string, is_urgent?: boolean}[]} facts
 * @property {{label: string, card: string | null, is_empty: boolean, move: string | null}[]} piles
 * @property {Side[]} sides
 * @property {string} taken_unit
 * @property {string | null} last_move
 * @property {string | null} news
 */

/** @typedef {{move: string, choice: string, cards: string[], words: string}} Move */
/** @typedef {{move: string, cost: string, grade: string, reason?: string}} Option */
/**
 * @typedef {object} Advice
 * @property {string} action
 * @property {string} reason
 * @property {string} rule words on the sheet's rule that applies
 * @property {number | null} chance
 * @property {Option[]} options the best first
 * @property {string} unit
 * @property {number} progress
 */
/**
 * @typedef {object} Verdict
 * @property {number} deal
 * @property {number} step
 * @property {string} stage
 * @property {string} played
 * @property {string} grade
 * @property {number} loss
 * @property {number} chance
 * @property {string} reason
 * @property {string} rule
 * @property {string} unit
 * @property {Option[]} options the best first
 */

/** @typedef {{kind: string, word?: string, cards?: string[], numbers?: number[]}} Entry */
/** @typedef {{words: string, entry: Entry, is_ticked?: boolean}} Choice */
/** @typedef {Choice & {key: string, variant: string, wild: number, move: string}} Offer */
/**
 * @typedef {object} Turn
 * @property {number} seat
 * @property {string} name
 * @property {boolean} is_lead
 * @property {Offer[]} offers
 * @property {Entry | null} reach
 */
/**
 * @typedef {object} Prompt
 * @property {string} form
 * @property {Choice[]} actions
 * @property {string[][]} layout
 * @property {Turn[]} turns
 * @property {string} question
 * @property {boolean} is_stale whether the answer is filled in as it stood some moves ago
 * @property {Choice[]} choices
 * @property {string[]} pool
 * @property {string[]} cards
 * @property {number[]} numbers
 * @property {string[]} labels
 * @property {number} least
 * @property {number} most
 */
/** @typedef {Record<string, Record<string, number>>} Locations by seat, and then by key */

/**
 * @typedef {object} Page what a screen is given
 * @property {HTMLElement} root
 * @property {AbortSignal} signal which fires when the screen is left
 * @property {Game[]} games
 * @property {string} id the second part of the address
 * @property {URLSearchParams} query
 */

export {};
