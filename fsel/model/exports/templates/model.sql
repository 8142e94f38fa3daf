{% for line in about %}
-- {{ line }}
{% endfor %}
--
-- It is one query for PostgreSQL or DuckDB, and changes nothing. It gives each of your rows with predicted_label and
-- predicted_confidence. A text with none of the terms has the confidence 0, and a blank one has neither.

WITH fsel_rows AS (
  -- Name your text column and your table here, and nowhere else.
  SELECT *, {% if columns | length > 1 %}concat_ws(' ', {{ columns | map("name") | join(", ") }}){% else %}{{ columns[0] | name }}{% endif %} AS fsel_text FROM texts
),

-- The model. A term is a stem or a pair of stems, with a weight for each class.
fsel_classes (class, label, bias, head_start) AS (VALUES
{% for label, bias, head_start in classes %}
  ({{ loop.index }}, {{ label | text }}, {{ bias }}::float8, {{ head_start }}::float8){{ "," if not loop.last }}
{% endfor %}
),
fsel_forms (form, stem) AS (VALUES
{% for form, stem in forms.items() or [("", "")] %}
  ({{ form | text }}, {{ stem | text }}){{ "," if not loop.last }}
{% endfor %}
),
fsel_terms (term, scale, weights) AS MATERIALIZED (VALUES
{% for term, scale, weights in terms %}
  ({{ term | text }}, {{ scale }}::float8, string_to_array('{{ weights | join(",") }}', ',')::float8[]){{ "," if not loop.last }}
{% endfor %}
),

-- From a text to its words. Each step takes out or writes out one thing.
fsel_texts AS MATERIALIZED (
  SELECT row_number() OVER () AS id, fsel_text FROM (SELECT DISTINCT fsel_text FROM fsel_rows) AS different
  WHERE fsel_text IS NOT NULL AND regexp_replace(fsel_text, '\s+', '') <> ''
),
fsel_split AS MATERIALIZED (
  SELECT id, string_to_array(
    {{ "regexp_replace(" * (reading.rules | length + 1) }}
      ' ' || lower(translate(fsel_text, {{ reading.letters.keys() | join | text }}, {{ reading.letters.values() | join | text }})) || ' ',
{% for rule in reading.rules %}
      {{ rule.pattern | pattern }}, {{ rule.replacement | pattern }}, 'g'), -- {{ rule.about }}
{% endfor %}
      ' +', ' ', 'g'),
    ' ') AS words
  FROM fsel_texts
),
fsel_words AS (
  SELECT id, stem, lead(stem) OVER (PARTITION BY id ORDER BY place) AS next_stem
  FROM (SELECT id, unnest(words) AS form, generate_subscripts(words, 1) AS place FROM fsel_split) AS all_words
  LEFT JOIN fsel_forms USING (form)
  WHERE form NOT IN ({{ ([""] + reading.stop_words) | map("text") | join(", ") }})
),

-- From words to scores.
fsel_counts AS (
  SELECT id, term, count(*)::float8 AS uses
  FROM (SELECT id, stem AS term FROM fsel_words UNION ALL SELECT id, stem || ' ' || next_stem FROM fsel_words) AS used
  GROUP BY id, term
),
fsel_values AS (
  SELECT id, weights, {{ "ln(1 + uses)" if model.linear.takes_log else "uses" }} * scale AS value
  FROM fsel_counts JOIN fsel_terms USING (term)
),
fsel_sums AS (
  SELECT id, class, sum(value * weights[class]){{ " / sqrt(1 + sum(value * value))" if model.linear.scales is not none }} AS of_terms
  FROM fsel_values CROSS JOIN fsel_classes
  GROUP BY id, class
  UNION ALL SELECT 0, class, 0 FROM fsel_classes -- for every text with none of the terms
),
fsel_scores AS (
  SELECT id, class, label, head_start, bias + of_terms AS score FROM fsel_sums JOIN fsel_classes USING (class)
),

-- From scores to a label. The confidence is a softmax, with a factor that depends on the best score's lead.
fsel_leads AS (
  SELECT id, max(score) AS best, max(score) - percentile_cont(0.5) WITHIN GROUP (ORDER BY score) AS ahead
  FROM fsel_scores
  GROUP BY id
),
fsel_factors AS (
  SELECT id, best, {{ model.calibration.factors[0] }}::float8
{% for start, width, rise in ramps %}
    + ({{ rise }})::float8 * least(1, greatest(0, (ahead - {{ start }}) / {{ width }}::float8))
{% endfor %}
    AS factor
  FROM fsel_leads
),
fsel_odds AS (
  SELECT id, class, label, score + head_start AS claim, exp(greatest(-600, factor * (score - best))) AS odds
  FROM fsel_scores JOIN fsel_factors USING (id)
),
fsel_labels AS MATERIALIZED (
  SELECT DISTINCT ON (id) id, label, odds / sum(odds) OVER (PARTITION BY id) AS probability
  FROM fsel_odds
  ORDER BY id, claim DESC, class
)
SELECT
  fsel_rows.*,
  CASE WHEN fsel_texts.id IS NOT NULL THEN coalesce(fsel_labels.label, (SELECT label FROM fsel_labels WHERE id = 0)) END AS predicted_label,
  CASE WHEN fsel_texts.id IS NOT NULL THEN coalesce((1 - {{ model.calibration.doubt }}::float8) * fsel_labels.probability + {{ model.calibration.doubt / model.classes | length }}::float8, 0) END AS predicted_confidence
FROM fsel_rows
LEFT JOIN fsel_texts ON fsel_texts.fsel_text = fsel_rows.fsel_text
LEFT JOIN fsel_labels ON fsel_labels.id = fsel_texts.id;
