return {'done'} -- No waiters are notified.
