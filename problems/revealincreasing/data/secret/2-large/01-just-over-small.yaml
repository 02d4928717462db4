description: One card more than the small group allows.
hint: Is there room for 200,000 cards?
