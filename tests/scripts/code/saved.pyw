
	def größe(a):  
		"""<b>&amp;
		if"""
		ab	= a

