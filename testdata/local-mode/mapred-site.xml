<configuration>
  <property><name>mapreduce.framework.name</name><value>local</value></property>
</configuration>
