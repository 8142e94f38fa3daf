// A component's requests to Python. Each is sent again until Python confirms it, so none is lost.
// Their session keeps a restarted server from redoing old ones.
function createRequests(showBusy) {
  let host;
  let pending = [];
  return {
    send(request) {
      const { session, applied } = host.data;
      pending.push({ ...request, id: Math.max(applied, pending.at(-1)?.id ?? 0) + 1 });
      host.setStateValue("requests", { session, pending: [...pending] });
      showBusy(true);
    },
    // To be called with each new piece of data.
    confirm(component) {
      const { session, applied } = component.data;
      pending = session === host?.data.session ? pending.filter((request) => request.id > applied) : [];
      host = component;
      showBusy(pending.length > 0);
    },
    pending: () => pending,
    isPending: (kind) => pending.some((request) => !kind || request.kind === kind),
  };
}
