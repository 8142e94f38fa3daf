// What Streamlit calls with each piece of a component's data: the time at which it was new, and its content.
// While the script is still loading these calls can come out of order, so an older piece is passed over.
export default function receive(host) {
  const [stamp, data] = JSON.parse(new TextDecoder().decode(host.data));
  if (stamp < host.parentElement.fselStamp) return undefined;
  host.parentElement.fselStamp = stamp;
  return mount({ ...host, data });
}
