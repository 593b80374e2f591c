<configuration><property><name>mapreduce.map.java.opts</name><value>
  -Xmx200m
</value></property></configuration>
