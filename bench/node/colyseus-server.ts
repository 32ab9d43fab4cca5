// The same race as one would write it for Colyseus: moves checked by the TypeScript engine and
// acknowledged by message, standings shared as room state, everything else at its default.
// Usage: colyseus-server.js PORT [REDIS_SOCKET]
// Given a Redis, a room appends each move to a stream before it acknowledges or shares the move.
import { type Client, Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { Game } from "../../client/web/src/engine/game";

const [port, redisSocket] = process.argv.slice(2);
// Auto-pipelining sends all rooms' waiting moves together, so that they share one disk sync.
const redis = redisSocket ? new Redis({ path: redisSocket, enableAutoPipelining: true }) : null;

const Standing = schema({ cards: t.uint8(), timeMs: t.uint32(), reserve: t.uint8() }, "Standing");
const Race = schema({ standings: t.map(Standing) }, "Race");

class RaceRoom extends Room {
  maxClients = 4;
  state = new Race();
  private deck: string[] = [];
  private games = new Map<string, Game>();

  onCreate({ deck }: { deck: string[] }): void {
    this.deck = deck;
    this.onMessage("moves", (client, { seq, moves }) => this.play(client, seq, moves));
  }

  onJoin({ sessionId }: Client): void {
    this.games.set(sessionId, Game.fromDeck(this.deck));
    this.state.standings.set(sessionId, new Standing({ cards: 1, timeMs: 0, reserve: 13 }));
  }

  private async play(client: Client, seq: number, moves: string[]): Promise<void> {
    const before = this.games.get(client.sessionId) as Game;
    if (seq !== before.seq) {
      client.send("refused", { code: "out_of_step" });
      return;
    }
    const { game, illegal } = before.replay(moves);
    this.games.set(client.sessionId, game);
    const at = this.clock.elapsedTime;
    if (redis && game.seq > seq) {
      const entry = { player: client.sessionId, seq, moves: moves.slice(0, game.seq - seq), at };
      await redis.xadd(`race:${this.roomId}`, "*", "moved", JSON.stringify(entry));
    }
    const standing = this.state.standings.get(client.sessionId);
    if (game.best > standing.cards) {
      standing.cards = game.best;
      standing.timeMs = at;
    }
    standing.reserve = game.board.reserve_count;
    if (illegal) client.send("refused", { code: illegal.code });
    else client.send("ack", { seq: game.seq, reserve_top: game.board.reserve_top });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", RaceRoom);
await server.listen(Number(port), "127.0.0.1");
