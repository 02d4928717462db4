reference: submissions/accepted/double.py
processes: 2
