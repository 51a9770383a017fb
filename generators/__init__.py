"""The programs that write proto/ and python/k8sfast/api/."""
