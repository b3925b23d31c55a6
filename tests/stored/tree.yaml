name: Start
children:
  - {move: keep, name: Safe, value: 3}
  - move: toss
    kind: chance
    estimate: 4
    children:
      - {probability: 1/3, kind: min, children: {low: 9, high: 12}}
      - {probability: 2/3, value: 1}
