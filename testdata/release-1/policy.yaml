scale: 10
decimals: 1
weights: {double: 3, square: 1}
missing: zero
attempt: last
late: {percent: 20}
forgive: {extra_text: true}
