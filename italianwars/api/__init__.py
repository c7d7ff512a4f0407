"""`Campaign`: the one object through which notebooks and scripts read and run a campaign."""
