// The data of a page, as docs/formats.md describes it. What has its default value may be left out.

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box x, y, width and height */

/**
 * @typedef {object} Body
 * @property {number} id
 * @property {Box} box
 * @property {"static" | "dynamic" | "kinematic"} [kind]
 * @property {Pair} [velocity]
 * @property {number} [hp]
 * @property {boolean} [sensor]
 * @property {boolean} [one_way]
 */

/**
 * @typedef {object} Input
 * @property {number} [tick]
 * @property {number} [frame]
 * @property {number} [id]
 * @property {Pair} [velocity]
 * @property {Pair} [impulse]
 * @property {Pair} [teleport]
 * @property {boolean} [kill]
 * @property {Body} [spawn]
 */

/**
 * @typedef {object} Scenario
 * @property {Body[]} bodies
 * @property {number} [tick_hz]
 * @property {number} [max_frame_ms]
 * @property {Pair} [gravity]
 * @property {Input[]} [inputs]
 * @property {number} [ticks]
 * @property {number[]} [frames_ms]
 * @property {{frame: number, scale: number}[]} [time_scales]
 * @property {{after_tick: number, to_tick: number}[]} [rewinds]
 */

/** @typedef {{id: number, position: Pair, velocity?: Pair, hp?: number, state?: string, animation?: string}} State */
/** @typedef {{type: string, id: number, other?: number, system?: string}} TraceEvent */
/** @typedef {{tick?: number, bodies: State[], events: TraceEvent[]}} Tick */
/** @typedef {{steps: number, alpha?: number, render?: {id: number, position: Pair}[]}} TraceFrame */
/** @typedef {{ticks: Tick[], frames: TraceFrame[]}} Trace */
/** @typedef {{name: string, version?: string, tolerance: number, clock: string, render: string}} Greeting */

/**
 * @typedef {object} Finding
 * @property {string} property empty for a plain run
 * @property {string} kind
 * @property {string} message
 * @property {{tick: number, ids: number[]}} at
 * @property {Greeting} engine
 * @property {Record<string, string>} options
 * @property {number} epsilon
 * @property {Scenario[]} scenarios
 * @property {Trace[]} traces
 */

/**
 * @typedef {object} PageData
 * @property {string} source
 * @property {Finding} finding
 * @property {number} shown the index of the scenario that the message speaks of
 * @property {string} seed
 * @property {string} advice
 * @property {string} replay a command, or empty
 * @property {{name: string, walls: Box[]}} [level] that the case was cut from
 * @property {string} [rule] what the property asks for
 * @property {{engine: Greeting, trace: Trace}} [beside]
 */

export {};
