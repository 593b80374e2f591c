<configuration>
<property><name>mapreduce.job.map.class</name><value>${shop.package}.Stems</value></property>
<property><name>shop.package</name><value>shop</value></property>
</configuration>
