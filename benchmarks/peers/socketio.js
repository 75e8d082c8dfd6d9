// Socket.IO with its default settings: a room a table, and `io.to(room).emit`.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { events, playScripts, port } from "./script.js";

const ENVELOPE = '42["e",]'.length;
const http = createServer();
const io = new Server(http);

function broadcast(table, sizes, isEcho) {
  for (const event of events(table, sizes, ENVELOPE, isEcho)) io.to(table).emit("e", event);
}

io.on("connection", (socket) => {
  const { table } = socket.handshake.query;
  socket.join(table);
  socket.on("move", (sizes) => broadcast(table, sizes, true));
});

playScripts(broadcast);
http.listen(port, "127.0.0.1", 4096);
