"""The papers of §2.0, as functions from values to files.

`results`, `packet`, `battle_sheet` and `reference` each make a `document`, which `pdf` and
`templates` set. `edition` gathers a turn's files by reader; `drafts` puts each reader's in a mail.
"""
