// The conformance suite's servers would listen on every interface. Naming a host to `listen` would not do:
// it then binds later, and the suite reads the port at once.
const { Server } = require("node:net");
const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  return bind.call(this, "127.0.0.1", port, 4, ...rest);
};
