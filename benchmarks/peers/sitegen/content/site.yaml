title: Benchmark
base_url: https://benchmark.example/
languages: [en, pt]
search: false
