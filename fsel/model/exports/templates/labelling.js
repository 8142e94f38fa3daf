// From a text to its label. These are the steps of model/exports/plain_counts.py and `Model.decide`.
const model = JSON.parse(document.getElementById("model").textContent);
const letters = new Map(model.letters);
const rules = model.rules.map(([pattern, replacement]) => [new RegExp(pattern, "gu"), replacement]);
const stopWords = new Set(model.stopWords);
const stemOfForm = new Map(model.forms);
const termOfStem = new Map(model.stems.map((stem, term) => [stem, term]));
const unspaced = model.unspaced && new RegExp(model.unspaced, "u");
const segmenter = unspaced && new Intl.Segmenter("und", { granularity: "word" });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Each run is one word, or the words of a stretch that has no spaces.
function runsOf(text) {
  let plain = ` ${[...text].map((letter) => letters.get(letter) ?? letter).join("").toLowerCase()} `;
  for (const [pattern, replacement] of rules) plain = plain.replace(pattern, replacement);
  return plain.split(" ").filter(Boolean).map((run) => (unspaced?.test(run) ? [...segmenter.segment(run)].map(({ segment }) => segment) : [run]));
}

// Every stem, pair of neighbouring stems and Chinese character of a text, as often as it occurs.
function stemsOf(text) {
  const runs = runsOf(text);
  const withPairs = (items, between) => [...items, ...items.slice(1).map((item, place) => items[place] + between + item)];
  const stems = withPairs(runs.flat().filter((word) => !stopWords.has(word)).map((word) => stemOfForm.get(word) ?? ""), " ");
  if (!unspaced) return stems;
  const stretches = runs.flatMap((run) => run.map((word) => (stopWords.has(word) ? " " : word)).join("").match(/\p{Script=Han}+/gu) ?? []);
  return [...stems, ...stretches.flatMap((stretch) => withPairs([...stretch], "").map((characters) => `…${characters}…`))];
}

// The value of each of the model's terms that a text has.
function valuesOf(text) {
  const counts = new Map();
  for (const term of stemsOf(text).map((stem) => termOfStem.get(stem))) if (term !== undefined) counts.set(term, (counts.get(term) ?? 0) + 1);
  const values = [...counts].map(([term, count]) => [term, (model.takesLog ? Math.log1p(count) : count) * (model.scales?.[term] ?? 1)]);
  const length = model.scales ? Math.sqrt(1 + sum(values.map(([, value]) => value ** 2))) : 1;
  return values.map(([term, value]) => [term, value / length]);
}

// A softmax, with a factor that depends on how far the best score is above the median one.
function probabilitiesOf(scores) {
  const { leads, factors, doubt } = model.calibration;
  const sorted = [...scores].sort((a, b) => a - b);
  const [best, middle] = [sorted.at(-1), (sorted.length - 1) / 2];
  const lead = best - (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  const next = leads.findIndex((other) => other > lead);
  const share = (lead - leads[next - 1]) / (leads[next] - leads[next - 1]);
  const factor = next > 0 ? factors[next - 1] + share * (factors[next] - factors[next - 1]) : factors.at(next);
  const odds = scores.map((score) => Math.exp(factor * (score - best)));
  const total = sum(odds);
  return odds.map((one) => ((1 - doubt) * one) / total + doubt / scores.length);
}

// `pushes` has how far each stem raises the label's score above the runner-up's.
function labelOf(text) {
  const values = valuesOf(text);
  const scores = model.bias.map((bias, code) => bias + sum(values.map(([term, value]) => value * model.weights[term][code])));
  const claim = (code) => scores[code] + model.headStart[code];
  const [first, second] = [...scores.keys()].sort((a, b) => claim(b) - claim(a));
  const probabilities = probabilitiesOf(scores).map((probability) => (values.length ? probability : 0));
  const pushes = new Map(values.map(([term, value]) => [model.stems[term], value * (model.weights[term][first] - model.weights[term][second])]));
  return { label: model.classes[first], confidence: probabilities[first], runnerUp: model.classes[second], runnerUpConfidence: probabilities[second], pushes };
}
