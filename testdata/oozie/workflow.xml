<workflow-app xmlns="uri:oozie:workflow:0.2" name="wordcount">
  <start to="count"/>
  <action name="count">
    <map-reduce>
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <prepare>
        <delete path="${nameNode}/user/${wf:user()}/out/${appName}"/>
      </prepare>
      <configuration>
        <property><name>mapred.mapper.new-api</name><value>true</value></property>
        <property><name>mapred.reducer.new-api</name><value>true</value></property>
        <property><name>mapred.job.queue.name</name><value>${queueName}</value></property>
        <property><name>mapreduce.map.class</name><value>sample.WordCount$Split</value></property>
        <property><name>mapreduce.reduce.class</name><value>sample.WordCount$Sum</value></property>
        <property><name>mapred.reduce.tasks</name><value>1</value></property>
        <property><name>mapreduce.job.output.key.class</name><value>org.apache.hadoop.io.Text</value></property>
        <property><name>mapreduce.job.output.value.class</name><value>org.apache.hadoop.io.IntWritable</value></property>
        <property><name>mapred.input.dir</name><value>/data/in.txt</value></property>
        <property><name>mapred.output.dir</name><value>/user/${wf:user()}/out/${appName}</value></property>
      </configuration>
    </map-reduce>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail">
    <message>Failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
