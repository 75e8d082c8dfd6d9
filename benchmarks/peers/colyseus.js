// Colyseus with its default settings: a room a table, and `room.broadcast`.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { events, playScripts, port } from "./script.js";

const ENVELOPE = 5; // the protocol's code, the message's type, and the string's length
const rooms = new Map();

function broadcast(table, sizes, isEcho) {
  // As text, so that the load client finds `seq` where it is in every other server's frames.
  const room = rooms.get(table);
  for (const event of events(table, sizes, ENVELOPE, isEcho)) room.broadcast("e", JSON.stringify(event));
}

class Table extends Room {
  onCreate({ table }) {
    rooms.set(table, this);
    this.onMessage("move", (_client, sizes) => broadcast(table, JSON.parse(sizes), true));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table).filterBy(["table"]);
playScripts(broadcast);
await server.listen(port, "127.0.0.1", 4096);
