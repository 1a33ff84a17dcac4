function p_value = f_tail(F, df1, df2)
  % The chance that an F variable exceeds F. A squared t variable is F with df1 = 1.
  p_value = NaN(size(F));
  % Each form is used where its argument is not rounded towards 1.
  small = F < 1;
  large = F >= 1;
  p_value(small) = betainc(df1 * F(small) ./ (df2 + df1 * F(small)), df1 / 2, df2 / 2, "upper");
  p_value(large) = betainc(df2 ./ (df2 + df1 * F(large)), df2 / 2, df1 / 2);
end
