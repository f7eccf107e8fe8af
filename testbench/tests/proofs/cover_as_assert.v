// For techmap: a cover is reached exactly when its negation is refuted.
module \$cover (input A, EN);
    \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
