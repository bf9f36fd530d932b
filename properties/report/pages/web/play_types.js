// The data of a play's page and of a search's map, as docs/formats.md describes it.

/** @import { Box, Pair } from "./types.js" */

/** @typedef {{box?: Box, circle?: number[], capsule?: number[], polygon?: Pair[]}} Shape one of the four */
/** @typedef {Shape & {id: number, one_way?: boolean}} Solid */
/** @typedef {Shape & {id: number, placed?: boolean}} PlayBody */
/** @typedef {{level: string, seed: number, hold: [number, ...string[]][], from?: number, frames_ms?: number[]}} Request */
/** @typedef {{solids?: Solid[], bounds?: Box, ticks: PlayTick[]}} Answer */
/** @typedef {{name: string, version?: string, buttons: string[], clock?: string, fixed?: {tick_hz?: number}}} GameGreeting */

/**
 * @typedef {object} PlayTick
 * @property {PlayBody[]} [bodies]
 * @property {unknown} [state]
 * @property {number[]} [removed]
 * @property {Solid[]} [added]
 * @property {string} [reached]
 * @property {string} [broken]
 * @property {boolean} [busy]
 * @property {boolean} [over]
 */

/**
 * @typedef {object} PlayFinding
 * @property {string} property "goal" for a play that reaches one
 * @property {string} kind
 * @property {string} message
 * @property {string} [subject]
 * @property {string} recipe
 * @property {{tick: number, ids?: number[], position: Pair}} at
 * @property {GameGreeting} game
 * @property {Request[]} plays
 * @property {Answer[]} traces
 */

/** @typedef {{source: string, advice: string, seed: string, finding: PlayFinding}} PlayPageData */

/**
 * @typedef {object} LevelMap
 * @property {Solid[]} solids
 * @property {Box} bounds
 * @property {number} cell_px
 * @property {[number, number, number][]} cells the column, the row, and how often a play came into it
 */

export {};
