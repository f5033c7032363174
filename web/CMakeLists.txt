# The playground page.
