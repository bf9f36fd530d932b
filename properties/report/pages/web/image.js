// A `symmetry` finding holds a world and its image. The page turns the image back, so that the two can be overlaid.

/** @import { PageData, Pair, State } from "./types.js" */

/**
 * The finding with its image's trace in the first world's coordinates, and without the nudged worlds that may follow.
 * @param {PageData["finding"]} finding
 * @returns {{finding: PageData["finding"], name: string}}
 */
export function withImageTurnedBack(finding) {
  const [world, image] = finding.scenarios;
  const [bodies, imaged] = [world, image].map((each) => [
    ...each.bodies,
    ...(each.inputs ?? []).flatMap((input) => input.spawn ?? []),
  ]);
  const boxes = new Map(bodies.map((body) => [body.id, body.box]));
  const isMoved = finding.kind === "depends-on-place";
  const mirrored = isMoved ? -1 : Number(finding.message.includes("upside down"));
  const shift = [0, 1].map((axis) => (isMoved ? imaged[0].box[axis] - bodies[0].box[axis] : 0));

  /** @type {(state: State) => State} */
  const turnBack = (state) => {
    const size = boxes.get(state.id)?.[2 + mirrored] ?? 0;
    const position = state.position.map((value, axis) => (axis === mirrored ? -value - size : value - shift[axis]));
    const velocity = state.velocity?.map((value, axis) => (axis === mirrored ? 0 - value : value));
    return { ...state, position: /** @type {Pair} */ (position), velocity: /** @type {Pair | undefined} */ (velocity) };
  };
  const [trace, imageTrace] = finding.traces;
  const ticks = imageTrace.ticks.map((tick) => ({ ...tick, bodies: tick.bodies.map(turnBack) }));
  return {
    finding: {
      ...finding,
      epsilon: finding.epsilon + 2 * finding.engine.tolerance,
      scenarios: [world, world],
      traces: [trace, { ...imageTrace, ticks }],
    },
    name: isMoved ? "the moved world, moved back" : "its mirror image, turned back",
  };
}
