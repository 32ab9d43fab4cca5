// How often the client pings. The benchmark's racers keep to the same figures.

/** The silence before a ping. Racers must notice a dead link at once. Spectators can be many. */
export const QUIET_MS = { seat: 1500, watch: 5000 };
