<configuration>
<property><name>mapreduce.job.map.class</name><value>shop.Words</value></property>
</configuration>
