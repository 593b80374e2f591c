<store>
  <driver>opt.Fast</driver>
</store>
