// A file to try the form on. Its rows are made up, and the same every time.

const ROWS = 4000;

export function sampleFile() {
  let state = 11;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const lines = Array.from({ length: ROWS }, (_, row) => {
    const score = 1 / (1 + Math.exp(1.9 - 2.7 * (uniform() + uniform() + uniform() - 1.5)));
    return `${Number(uniform() < score)},${score.toFixed(4)},${row % 2 ? "test" : "validation"}\n`;
  });
  return new File(["label,score,split\n", ...lines], "made-up-sample.csv");
}
